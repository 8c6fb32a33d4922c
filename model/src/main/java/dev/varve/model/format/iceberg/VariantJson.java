package dev.varve.model.format.iceberg;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.varve.model.values.JsonValues;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.variants.PhysicalType;
import org.apache.iceberg.variants.VariantValue;
import org.jspecify.annotations.Nullable;

/** The JSON that a variant holds. Kinds that JSON lacks are spelt as they are in columns. */
final class VariantJson {
  private VariantJson() {}

  static String of(VariantValue value) {
    return JsonValues.text(out -> write(out, value));
  }

  private static void write(JsonGenerator out, VariantValue value) throws IOException {
    switch (value.type()) {
      case OBJECT -> {
        out.writeStartObject();
        for (String name : value.asObject().fieldNames()) {
          out.writeFieldName(name);
          write(out, value.asObject().get(name));
        }
        out.writeEndObject();
      }
      case ARRAY -> {
        out.writeStartArray();
        for (int i = 0; i < value.asArray().numElements(); i++) {
          write(out, value.asArray().get(i));
        }
        out.writeEndArray();
      }
      default -> JsonValues.writeInVariant(out, scalar(value.type(), value.asPrimitive().get()));
    }
  }

  private static @Nullable Object scalar(PhysicalType type, Object raw) {
    return switch (type) {
      case NULL -> null;
      case DATE -> DateTimeUtil.dateFromDays((Integer) raw);
      case TIME -> DateTimeUtil.timeFromMicros((Long) raw);
      case TIMESTAMPTZ -> DateTimeUtil.timestamptzFromMicros((Long) raw).toInstant();
      case TIMESTAMPNTZ -> DateTimeUtil.timestampFromMicros((Long) raw);
      case TIMESTAMPTZ_NANOS -> DateTimeUtil.timestamptzFromNanos((Long) raw).toInstant();
      case TIMESTAMPNTZ_NANOS -> DateTimeUtil.timestampFromNanos((Long) raw);
      case BINARY -> ByteBuffers.toByteArray((ByteBuffer) raw);
      default -> raw;
    };
  }
}
