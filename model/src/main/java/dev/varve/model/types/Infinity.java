package dev.varve.model.types;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The furthest dates and times, which SQL takes for infinite. */
public final class Infinity {
  private static final Map<Object, String> IN_DAYS_OR_MICROS = new HashMap<>();
  private static final Map<Object, String> IN_NANOS = new HashMap<>();

  static {
    Map.of("infinity", 1, "-infinity", -1)
        .forEach(
            (word, sign) -> {
              IN_DAYS_OR_MICROS.put(LocalDate.ofEpochDay(sign * (long) Integer.MAX_VALUE), word);
              put(
                  IN_DAYS_OR_MICROS,
                  Instant.EPOCH.plus(sign * Long.MAX_VALUE, ChronoUnit.MICROS),
                  word);
              put(IN_NANOS, Instant.EPOCH.plusNanos(sign * Long.MAX_VALUE), word);
            });
  }

  private Infinity() {}

  /** "infinity" or "-infinity", if that is what SQL takes this flat value for. */
  public static Optional<String> inSql(Object value) {
    return value instanceof Temporal
        ? Optional.ofNullable(IN_DAYS_OR_MICROS.get(value))
            .or(() -> Optional.ofNullable(IN_NANOS.get(value)))
        : Optional.empty();
  }

  /** The same to show. Nanoseconds end in 1677 and 2262, which tables hold as real times. */
  static Optional<String> shown(Object value) {
    return value instanceof Temporal
        ? Optional.ofNullable(IN_DAYS_OR_MICROS.get(value))
        : Optional.empty();
  }

  private static void put(Map<Object, String> words, Instant time, String word) {
    words.put(time, word);
    words.put(LocalDateTime.ofInstant(time, ZoneOffset.UTC), word);
  }
}
