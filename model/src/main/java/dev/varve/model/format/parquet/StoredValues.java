package dev.varve.model.format.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** What a stored value means by its logical type alone, as Parquet's LogicalTypes.md has it. */
final class StoredValues {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final int UUID_BYTES = 16;

  private StoredValues() {}

  /**
   * From what parquet-java gives: Boolean, Integer, Long, Float, Double or Binary. Integers become
   * Long, or BigDecimal beyond that, and timestamps Instant. An interval stays as it came.
   */
  static UnaryOperator<Object> decoder(PrimitiveType stored) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return raw ->
          raw instanceof Binary bytes
              ? new BigDecimal(new BigInteger(bytes.getBytes()), decimal.getScale())
              : BigDecimal.valueOf(((Number) raw).longValue(), decimal.getScale());
    }
    if (logical instanceof TimestampLogicalTypeAnnotation time) {
      return raw -> Instant.EPOCH.plus((Long) raw, unit(time.getUnit()));
    }
    if (logical instanceof TimeLogicalTypeAnnotation time) {
      return raw ->
          LocalTime.ofNanoOfDay(
              Duration.of(((Number) raw).longValue(), unit(time.getUnit())).toNanos());
    }
    if (logical instanceof DateLogicalTypeAnnotation) {
      return raw -> LocalDate.ofEpochDay((Integer) raw);
    }
    if (isUnsigned(stored)) {
      return raw ->
          raw instanceof Integer small
              ? (Object) Integer.toUnsignedLong(small)
              : new BigDecimal(Long.toUnsignedString((Long) raw));
    }
    if (isText(stored)) {
      return raw -> ((Binary) raw).toStringUsingUTF8();
    }
    if (logical instanceof UUIDLogicalTypeAnnotation) {
      return raw -> uuid(((Binary) raw).getBytes());
    }
    if (logical instanceof Float16LogicalTypeAnnotation) {
      return raw -> Float.parseFloat(stored.stringifier().stringify((Binary) raw));
    }
    return switch (stored.getPrimitiveTypeName()) {
      case INT32 -> raw -> ((Integer) raw).longValue();
      case INT96 -> raw -> int96((Binary) raw);
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          logical instanceof IntervalLogicalTypeAnnotation
              ? raw -> raw
              : raw -> ((Binary) raw).getBytes();
      case BOOLEAN, INT64, FLOAT, DOUBLE -> raw -> raw;
    };
  }

  static boolean isUnsigned(PrimitiveType stored) {
    return stored.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer
        && !integer.isSigned();
  }

  static boolean isText(PrimitiveType stored) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    return logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation
        || logical instanceof JsonLogicalTypeAnnotation;
  }

  static UUID uuid(byte[] bytes) {
    if (bytes.length != UUID_BYTES) {
      throw new IllegalArgumentException();
    }
    ByteBuffer halves = ByteBuffer.wrap(bytes);
    return new UUID(halves.getLong(), halves.getLong());
  }

  static ChronoUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
    return ChronoUnit.valueOf(unit.name());
  }

  /** "INT32 INTEGER(32,false)", or "repeated group". */
  static String describe(Type stored) {
    return (stored.isRepetition(Type.Repetition.REPEATED) ? "repeated " : "")
        + (stored.isPrimitive() ? stored.asPrimitiveType().getPrimitiveTypeName().name() : "group")
        + (stored.getLogicalTypeAnnotation() == null
            ? ""
            : " " + stored.getLogicalTypeAnnotation());
  }

  private static Instant int96(Binary raw) {
    ByteBuffer parts = raw.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long nanos = parts.getLong();
    return Instant.EPOCH
        .plus((long) parts.getInt() - JULIAN_DAY_OF_1970, ChronoUnit.DAYS)
        .plusNanos(nanos);
  }
}
