package dev.varve.model.query.rows;

import dev.varve.model.types.DataType;
import dev.varve.model.types.Sql;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.stream.Stream;

/** Values as DuckDB reads them back, also those that it spells otherwise than Java. */
public final class Literals {
  /** DuckDB reads a number of more digits as a double. */
  private static final int MOST_DIGITS = 38;

  private Literals() {}

  /** It equals exactly this value when compared with a column of this flat type. */
  public static String of(DataType type, Object value) {
    List<Object> infinities = infinities(type);
    if (value instanceof Temporal && infinities.contains(value)) {
      return value.equals(infinities.get(0)) ? "'-infinity'" : "'infinity'";
    }
    String literal = Sql.literal(type, value);
    if (type instanceof DataType.Decimal decimal && decimal.scale() >= MOST_DIGITS) {
      return Sql.string(literal);
    }
    // Java puts a plus before a year of five digits.
    return value instanceof Temporal ? literal.replace("'+", "'") : literal;
  }

  /** The values that stand for minus and plus infinity, if the type has them. */
  public static List<Object> infinities(DataType type) {
    if (type.is(DataType.Kind.FLOAT)) {
      return List.of(Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);
    }
    if (type.is(DataType.Kind.DOUBLE)) {
      return List.of(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    if (type.is(DataType.Kind.DATE)) {
      return List.of(
          LocalDate.ofEpochDay(-Integer.MAX_VALUE), LocalDate.ofEpochDay(Integer.MAX_VALUE));
    }
    if (!(type instanceof DataType.Timestamp time)) {
      return List.of();
    }
    return Stream.of(-Long.MAX_VALUE, Long.MAX_VALUE)
        .map(
            ticks -> Instant.EPOCH.plus(ticks, time.nanos() ? ChronoUnit.NANOS : ChronoUnit.MICROS))
        .<Object>map(end -> time.zoned() ? end : LocalDateTime.ofInstant(end, ZoneOffset.UTC))
        .toList();
  }
}
