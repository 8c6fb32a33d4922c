package dev.varve.model.api.scan;

import dev.varve.model.types.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What metadata rules out for one column of a split. In doubt it rules out nothing.
 *
 * @param lower null if unknown; likewise {@code upper}. Neither takes NaN into account.
 * @param upperIsPrefix whether text may go on past the upper bound, which a writer cut short
 */
public record Bounds(
    @Nullable Object lower,
    @Nullable Object upper,
    boolean upperIsPrefix,
    boolean mayBeNull,
    boolean mayHaveValue,
    boolean mayBeNaN) {
  public static final Bounds UNKNOWN = new Bounds(null, null, false, true, true, true);

  private static final char REPLACEMENT = '\uFFFD';
  private static final Instant FIRST_PLAIN_TIME = Instant.parse("1900-01-02T00:00:00Z");
  private static final Instant LAST_PLAIN_TIME = Instant.parse("2200-01-01T00:00:00Z");
  private static final Duration NEAR_EPOCH = Duration.ofDays(90);

  /**
   * Whether values of this type are compared with bounds. Engines differ on the padding of char(n).
   */
  public static boolean exist(DataType type) {
    return (ColumnStats.hasRange(type) || type.is(DataType.Kind.BOOLEAN))
        && !type.name().startsWith("char");
  }

  /** Of a column that has this one value, as a partition's has. */
  public static Bounds exactly(@Nullable Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue())
        ? UNKNOWN
        : new Bounds(value, value, false, value == null, value != null, false);
  }

  /** From a file's statistics. */
  public static Bounds of(DataType type, Optional<ColumnStats> recorded, boolean mayBeNaN) {
    if (recorded.isEmpty()) {
      return UNKNOWN;
    }
    ColumnStats stats = recorded.get();
    Object lower = stats.min();
    Object upper = stats.max();
    if (lower == null || upper == null) {
      return new Bounds(null, null, false, true, lower != null || upper != null, false);
    }
    boolean trusted = isPlausible(lower, upper);
    return new Bounds(
        trusted ? lower : null,
        !trusted
            ? null
            : upper instanceof String text && text.indexOf(REPLACEMENT) >= 0
                ? text.substring(0, text.indexOf(REPLACEMENT))
                : upper,
        upper instanceof String,
        stats.nulls() > 0,
        true,
        mayBeNaN && type.isFloating());
  }

  boolean mayHave(Condition.Operator operator, Object value) {
    int fromLower = lower == null ? 1 : compare(value, lower);
    boolean reaches = mayExceed(value) || (upper != null && compare(value, upper) == 0);
    return mayHaveValue
        && switch (operator) {
          case LESS -> fromLower > 0;
          case AT_MOST -> fromLower >= 0;
          case EQUAL -> fromLower >= 0 && reaches;
          case AT_LEAST -> reaches || mayBeNaN;
          case GREATER -> mayExceed(value) || mayBeNaN;
        };
  }

  private boolean mayExceed(Object value) {
    return upper == null
        || compare(value, upper) < 0
        || (upperIsPrefix && ((String) value).startsWith((String) upper));
  }

  /** SQL takes -0.0 for 0.0. */
  private static int compare(Object one, Object other) {
    return one instanceof Double || one instanceof Float
        ? Double.compare(((Number) one).doubleValue() + 0.0, ((Number) other).doubleValue() + 0.0)
        : ColumnStats.compare(one, other);
  }

  /**
   * An import copies a file's statistics as they are. Unsigned integers then wrap around, a time in
   * another unit lands near 1970 or far from it, and a day before 1900 may be of another calendar.
   */
  private static boolean isPlausible(Object lower, Object upper) {
    if (lower instanceof String text) {
      return text.indexOf(REPLACEMENT) < 0;
    }
    if (upper instanceof Integer || upper instanceof Long) {
      return ((Number) upper).longValue() >= 0 && compare(lower, upper) <= 0;
    }
    if (lower instanceof LocalDate day) {
      return day.getYear() >= 1900;
    }
    if (lower instanceof Instant || lower instanceof LocalDateTime) {
      return instant(lower).isAfter(FIRST_PLAIN_TIME)
          && instant(upper).isBefore(LAST_PLAIN_TIME)
          && Duration.between(Instant.EPOCH, instant(upper)).abs().compareTo(NEAR_EPOCH) > 0;
    }
    return compare(lower, upper) <= 0;
  }

  private static Instant instant(Object time) {
    return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) time;
  }
}
