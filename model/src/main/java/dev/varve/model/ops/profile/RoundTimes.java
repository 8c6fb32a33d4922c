package dev.varve.model.ops.profile;

import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.query.rows.Literals;
import dev.varve.model.types.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Starts of seconds, hours, days, months or years, as a clock in some zone shows them. */
final class RoundTimes {
  private static final LocalDateTime MONDAY = LocalDate.of(1970, 1, 5).atStartOfDay();
  private static final LocalDateTime YEAR_ZERO = LocalDate.of(0, 1, 1).atStartOfDay();

  private record Step(ChronoUnit unit, long size) {
    Duration length() {
      return unit.getDuration().multipliedBy(size);
    }

    LocalDateTime floor(LocalDateTime time) {
      LocalDateTime origin =
          unit.isTimeBased()
              ? time.truncatedTo(ChronoUnit.DAYS)
              : unit == ChronoUnit.DAYS ? MONDAY : YEAR_ZERO;
      LocalDateTime near = origin.plus(unit.between(origin, time) / size * size, unit);
      return near.isAfter(time) ? near.minus(size, unit) : near;
    }
  }

  private static final List<Step> STEPS =
      Stream.of(
              decades(ChronoUnit.NANOS, 9),
              steps(ChronoUnit.SECONDS, 1, 2, 5, 10, 15, 30),
              steps(ChronoUnit.MINUTES, 1, 2, 5, 10, 15, 30),
              steps(ChronoUnit.HOURS, 1, 2, 3, 6, 12),
              steps(ChronoUnit.DAYS, 1, 2, 4, 7, 14),
              steps(ChronoUnit.MONTHS, 1, 2, 3, 6),
              decades(ChronoUnit.YEARS, 7))
          .flatMap(steps -> steps)
          .toList();

  private RoundTimes() {}

  /** Rising from at most the one to past the other, less those that the type cannot hold. */
  static List<Object> around(DataType type, Object min, Object max, ZoneId zone) {
    ZonedDateTime low = onTheClock(min, zone);
    ZonedDateTime high = onTheClock(max, zone);
    Duration span = Duration.between(low.toInstant(), high.toInstant());
    if (span.isZero()) {
      return List.of();
    }
    Duration finest =
        type.is(DataType.Kind.DATE)
            ? Duration.ofDays(1)
            : Duration.ofNanos((long) Math.pow(10, 9 - type.fractionDigits()));
    Step step =
        STEPS.stream()
            .filter(found -> found.length().compareTo(finest) >= 0)
            .filter(found -> found.length().multipliedBy(Bins.MOST - 1).compareTo(span) >= 0)
            .findFirst()
            .orElseThrow();
    LocalDateTime start = step.floor(low.toLocalDateTime());
    // Steps of up to an hour go by elapsed time, so that the hour which a clock repeats is two.
    boolean elapsed = step.length().compareTo(Duration.ofHours(1)) <= 0;
    ZonedDateTime first = ZonedDateTime.ofLocal(start, low.getZone(), low.getOffset());
    return LongStream.rangeClosed(0, Bins.MOST + 1)
        .map(i -> i * step.size())
        .mapToObj(
            units ->
                elapsed
                    ? first.plus(units, step.unit())
                    : start.plus(units, step.unit()).atZone(low.getZone()))
        .flatMap(bound -> typed(type, bound).stream())
        .toList();
  }

  private static ZonedDateTime onTheClock(Object value, ZoneId zone) {
    if (value instanceof Instant instant) {
      return instant.atZone(zone);
    }
    LocalDateTime local =
        value instanceof LocalDate day
            ? day.atStartOfDay()
            : value instanceof LocalTime time ? MONDAY.with(time) : (LocalDateTime) value;
    return local.atZone(ZoneOffset.UTC);
  }

  private static Optional<Object> typed(DataType type, ZonedDateTime time) {
    if (type.is(DataType.Kind.TIME)) {
      return time.toLocalDate().equals(MONDAY.toLocalDate())
          ? Optional.of(time.toLocalTime())
          : Optional.empty();
    }
    Object value =
        type instanceof DataType.Timestamp stamp
            ? (stamp.zoned() ? time.toInstant() : time.toLocalDateTime())
            : time.toLocalDate();
    List<Object> ends = Literals.infinities(type);
    return Optional.of(value)
        .filter(found -> ColumnStats.compare(found, ends.get(0)) > 0)
        .filter(found -> ColumnStats.compare(found, ends.get(1)) < 0);
  }

  private static Stream<Step> steps(ChronoUnit unit, long... sizes) {
    return Arrays.stream(sizes).mapToObj(size -> new Step(unit, size));
  }

  private static Stream<Step> decades(ChronoUnit unit, int count) {
    return Stream.iterate(1L, power -> power * 10)
        .limit(count)
        .flatMap(power -> steps(unit, power, 2 * power, 5 * power));
  }
}
