package dev.varve.model.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.types.DataType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** A stored value as one of a table's flat types: exactly, but for the digits that a time loses. */
final class FlatValues {
  private FlatValues() {}

  /**
   * It throws ClassCastException for a value of another kind, and others for one that does not fit.
   */
  static UnaryOperator<Object> converter(DataType type, PrimitiveType stored) {
    UnaryOperator<Object> meaning = StoredValues.decoder(stored);
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (type instanceof DataType.Decimal decimal) {
      return raw -> {
        BigDecimal value = exact(meaning.apply(raw)).setScale(decimal.scale());
        return checked(value, value.precision() <= decimal.precision());
      };
    }
    if (type instanceof DataType.Timestamp time) {
      ChronoUnit unit = unitOf(type);
      return raw -> {
        Object value = meaning.apply(raw);
        Instant instant =
            (value instanceof LocalDate day
                    ? day.atStartOfDay().toInstant(ZoneOffset.UTC)
                    : (Instant) value)
                .truncatedTo(unit);
        return time.zoned() ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      };
    }
    // Engines without such a type, or without nanoseconds, declare the count itself.
    boolean count =
        logical instanceof TimeLogicalTypeAnnotation
            || logical instanceof TimestampLogicalTypeAnnotation;
    ToLongFunction<Object> integer =
        raw -> {
          Object value = count ? raw : meaning.apply(raw);
          return value instanceof Long || value instanceof Integer
              ? ((Number) value).longValue()
              : exact(value).longValueExact();
        };
    return switch (((DataType.Simple) type).kind()) {
      case BOOLEAN -> Boolean.class::cast;
      case INT -> {
        int bits = isUsual(type, stored) ? Integer.SIZE : bitsOf(type);
        yield raw -> {
          int value = Math.toIntExact(integer.applyAsLong(raw));
          return checked(value, value >> (bits - 1) == value >> (Integer.SIZE - 1));
        };
      }
      case LONG -> integer::applyAsLong;
      case FLOAT ->
          raw -> {
            double value = floating(meaning.apply(raw));
            return checked((float) value, Double.compare((float) value, value) == 0);
          };
      case DOUBLE -> raw -> floating(meaning.apply(raw));
      case STRING ->
          raw -> {
            Object value = meaning.apply(raw);
            return value instanceof byte[] bytes && logical == null
                ? new String(bytes, UTF_8)
                : value instanceof UUID ? value.toString() : (String) value;
          };
      case UUID ->
          raw -> {
            Object value = meaning.apply(raw);
            UUID uuid =
                value instanceof byte[] bytes
                    ? StoredValues.uuid(bytes)
                    : value instanceof String text ? UUID.fromString(text) : (UUID) value;
            return checked(
                uuid.toString(),
                !(value instanceof String text) || text.equalsIgnoreCase(uuid.toString()));
          };
      case BINARY ->
          raw ->
              checked(
                  ((Binary) raw).getBytes(),
                  !(meaning.apply(raw) instanceof Number)
                      && stored.getPrimitiveTypeName() != PrimitiveTypeName.INT96);
      case DATE ->
          raw ->
              logical == null && raw instanceof Integer days
                  ? LocalDate.ofEpochDay(days)
                  : (LocalDate) meaning.apply(raw);
      case TIME -> {
        ChronoUnit unit = unitOf(type);
        yield raw -> ((LocalTime) meaning.apply(raw)).truncatedTo(unit);
      }
      case VARIANT, UNKNOWN ->
          raw -> {
            throw new ClassCastException();
          };
    };
  }

  /** Whether it is stored as the formats' own writers store this type, or one that widens to it. */
  static boolean isUsual(DataType type, PrimitiveType stored) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    PrimitiveTypeName physical = stored.getPrimitiveTypeName();
    if (type instanceof DataType.Decimal decimal) {
      return logical instanceof DecimalLogicalTypeAnnotation other
          && other.getScale() == decimal.scale()
          && other.getPrecision() <= decimal.precision();
    }
    if (type instanceof DataType.Timestamp) {
      return logical instanceof TimestampLogicalTypeAnnotation time
          && StoredValues.unit(time.getUnit()) == unitOf(type);
    }
    boolean signed =
        logical == null
            || (logical instanceof IntLogicalTypeAnnotation integer && integer.isSigned());
    return switch (((DataType.Simple) type).kind()) {
      case BOOLEAN -> physical == PrimitiveTypeName.BOOLEAN;
      case INT -> signed && physical == PrimitiveTypeName.INT32;
      case LONG ->
          signed && (physical == PrimitiveTypeName.INT64 || physical == PrimitiveTypeName.INT32);
      case FLOAT -> physical == PrimitiveTypeName.FLOAT;
      case DOUBLE -> physical == PrimitiveTypeName.DOUBLE || physical == PrimitiveTypeName.FLOAT;
      case STRING -> logical instanceof StringLogicalTypeAnnotation;
      case UUID -> logical instanceof UUIDLogicalTypeAnnotation;
      case BINARY ->
          logical == null
              && physical
                  == (type.name().startsWith("fixed")
                      ? PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
                      : PrimitiveTypeName.BINARY);
      case DATE -> logical instanceof DateLogicalTypeAnnotation;
      case TIME ->
          logical instanceof TimeLogicalTypeAnnotation time
              && StoredValues.unit(time.getUnit()) == unitOf(type);
      case VARIANT, UNKNOWN -> false;
    };
  }

  static boolean isOldTime(DataType type, PrimitiveType stored) {
    return type instanceof DataType.Timestamp
        ? stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96
        : type.is(DataType.Kind.TIME) && stored.getPrimitiveTypeName() == PrimitiveTypeName.INT32;
  }

  /** For one that is usual. */
  static boolean isNarrower(DataType type, PrimitiveType stored) {
    return stored.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation other
        ? type instanceof DataType.Decimal decimal && other.getPrecision() < decimal.precision()
        : (type.is(DataType.Kind.LONG) && stored.getPrimitiveTypeName() == PrimitiveTypeName.INT32)
            || (type.is(DataType.Kind.DOUBLE)
                && stored.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT);
  }

  private static ChronoUnit unitOf(DataType type) {
    return switch (type.fractionDigits()) {
      case 3 -> ChronoUnit.MILLIS;
      case 6 -> ChronoUnit.MICROS;
      default -> ChronoUnit.NANOS;
    };
  }

  private static int bitsOf(DataType type) {
    return switch (type.name()) {
      case "byte", "tinyint" -> Byte.SIZE;
      case "short", "smallint" -> Short.SIZE;
      default -> Integer.SIZE;
    };
  }

  private static BigDecimal exact(Object value) {
    return value instanceof Long integer ? BigDecimal.valueOf(integer) : (BigDecimal) value;
  }

  private static double floating(Object value) {
    double near = ((Number) value).doubleValue();
    return checked(
        near,
        value instanceof Float
            || value instanceof Double
            || new BigDecimal(near).compareTo(exact(value)) == 0);
  }

  private static <T> T checked(T value, boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException();
    }
    return value;
  }
}
