package dev.varve.model.format.delta.read;

import dev.varve.model.types.DataType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** What Spark does to the values of one data file as it reads them. */
public final class SparkValues {
  private static final Instant STANDARD_TIMES_BEGIN = Instant.parse("1900-01-01T00:00:00Z");
  private static final TimeZone UTC = TimeZone.getTimeZone("UTC");

  private final boolean julianDates;
  private final boolean julianInt96;
  private final String zone;

  /**
   * @param notes the key-value pairs in the file's footer
   */
  public SparkValues(Map<String, String> notes) {
    String spark = notes.get("org.apache.spark.version");
    this.julianDates =
        spark != null
            && (spark.startsWith("2.") || notes.containsKey("org.apache.spark.legacyDateTime"));
    this.julianInt96 =
        spark != null
            && (spark.matches("(2|3\\.0)\\..*")
                || notes.containsKey("org.apache.spark.legacyINT96"));
    this.zone = notes.getOrDefault("org.apache.spark.timeZone", "UTC");
  }

  /** Spark 2 and Spark's legacy mode count early days in the Julian calendar. */
  boolean hasJulianDates() {
    return julianDates || julianInt96;
  }

  public UnaryOperator<Object> finish(DataType type, PrimitiveType stored) {
    if (type.name().startsWith("char(")) {
      return value -> padded(type, (String) value);
    }
    if (!(stored.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96
        ? julianInt96
        : julianDates)) {
      return UnaryOperator.identity();
    }
    if (stored.getLogicalTypeAnnotation()
        instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation) {
      return value ->
          value instanceof LocalDate day
              ? rebased(day.atStartOfDay()).toLocalDate()
              : value instanceof LocalDateTime time ? rebased(time) : value;
    }
    TimeZone writers = TimeZone.getTimeZone(ZoneId.of(zone, ZoneId.SHORT_IDS));
    return value -> value instanceof Instant time ? rebased(time, writers) : value;
  }

  /** Spark reads a char(n) with spaces up to its length, however it was stored. */
  public static String padded(DataType type, String text) {
    if (!type.name().startsWith("char(")) {
      return text;
    }
    int length = Integer.parseInt(type.name().replaceAll("\\D", ""));
    return text + " ".repeat(Math.max(0, length - text.codePointCount(0, text.length())));
  }

  private static LocalDateTime rebased(LocalDateTime stored) {
    return LocalDateTime.ofInstant(rebased(stored.toInstant(ZoneOffset.UTC), UTC), ZoneOffset.UTC);
  }

  /** The instant that has the same day and clock in today's calendar as this one had in the old. */
  private static Instant rebased(Instant stored, TimeZone zone) {
    if (!stored.isBefore(STANDARD_TIMES_BEGIN)) {
      return stored;
    }
    GregorianCalendar old = new GregorianCalendar(zone, Locale.ROOT);
    old.setTimeInMillis(stored.toEpochMilli());
    int year =
        old.get(Calendar.ERA) == GregorianCalendar.AD
            ? old.get(Calendar.YEAR)
            : 1 - old.get(Calendar.YEAR);
    return LocalDate.of(year, old.get(Calendar.MONTH) + 1, 1)
        .plusDays(old.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            old.get(Calendar.HOUR_OF_DAY),
            old.get(Calendar.MINUTE),
            old.get(Calendar.SECOND),
            stored.get(ChronoField.NANO_OF_SECOND))
        .atZone(zone.toZoneId())
        .toInstant();
  }
}
