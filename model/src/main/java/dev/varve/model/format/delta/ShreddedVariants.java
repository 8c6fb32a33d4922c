package dev.varve.model.format.delta;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.varve.model.values.JsonValues;
import dev.varve.model.values.VariantJson;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Kernel cannot read a variant, but it can read the group that stores one: metadata, a value, and
 * in a shredded file a typed_value that holds parts of it as columns.
 */
final class ShreddedVariants {
  private static final String VALUE = "value";
  private static final String TYPED_VALUE = "typed_value";

  private ShreddedVariants() {}

  static String json(ColumnVector variant, int row) {
    byte[] metadata = requireNonNull(child(variant, "metadata", row)).getBinary(row);
    return JsonValues.text(out -> write(out, variant, row, metadata));
  }

  private static void write(JsonGenerator out, ColumnVector group, int row, byte[] metadata)
      throws IOException {
    ColumnVector value = child(group, VALUE, row);
    ColumnVector typed = child(group, TYPED_VALUE, row);
    Variant rest = value == null ? null : new Variant(value.getBinary(row), metadata);
    if (typed == null && rest != null) {
      VariantJson.write(out, rest);
    } else if (typed == null) {
      out.writeNull();
    } else if (typed.getDataType() instanceof StructType object) {
      out.writeStartObject();
      for (int i = 0; i < object.length(); i++) {
        ColumnVector field = typed.getChild(i);
        if (child(field, VALUE, row) != null || child(field, TYPED_VALUE, row) != null) {
          out.writeFieldName(object.at(i).getName());
          write(out, field, row, metadata);
        }
      }
      if (rest != null) {
        VariantJson.writeFields(out, rest);
      }
      out.writeEndObject();
    } else if (typed.getDataType() instanceof ArrayType) {
      ArrayValue array = typed.getArray(row);
      out.writeStartArray();
      for (int i = 0; i < array.getSize(); i++) {
        write(out, array.getElements(), i, metadata);
      }
      out.writeEndArray();
    } else {
      JsonValues.writeInVariant(out, scalar(typed, row));
    }
  }

  private static Object scalar(ColumnVector vector, int row) {
    DataType type = vector.getDataType();
    if (type instanceof TimestampType || type instanceof TimestampNTZType) {
      Instant instant = Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS);
      return type instanceof TimestampType
          ? instant
          : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
    return type instanceof DateType
        ? LocalDate.ofEpochDay(vector.getInt(row))
        : VectorUtils.getValueAsObject(vector, type, row);
  }

  /** Null where the group lacks it, or it is null in this row. */
  private static @Nullable ColumnVector child(ColumnVector group, String name, int row) {
    int index = ((StructType) group.getDataType()).indexOf(name);
    return index < 0 || group.isNullAt(row) || group.getChild(index).isNullAt(row)
        ? null
        : group.getChild(index);
  }
}
