package dev.varve.model;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A time as it was typed or pasted: a day, a clock and a zone. Where it has two readings, it asks.
 */
final class TypedTime {
  private static final int LONGEST = 200;
  private static final Pattern EPOCH = pattern("@?(\\d{9,10})(?:[.,](\\d{1,9}))?|(\\d{12,14})");

  /** As a count since 1970, such digits would be in 1976, or after 2032. */
  private static final Pattern COMPACT =
      pattern(
          "((?:19|20)\\d\\d)(0[1-9]|1[0-2])([0-3]\\d)(?:[T"
              + " _-]?([0-2]\\d)([0-5]\\d)([0-5]\\d)?)?(?![\\d])");

  private static final Pattern COMPACT_HOUR =
      pattern("(20\\d\\d)(0[1-9]|1[0-2])([0-3]\\d)([01]\\d|2[0-3])");

  /** As date prints it: the year comes after the clock and the zone. */
  private static final Pattern YEAR_AFTER_CLOCK =
      pattern(
          "([a-z]{3,9}\\.? \\d\\d?|\\d\\d?\\.? [a-z]{3,9}\\.?) (\\d\\d?:\\d\\d.*?) (\\d{4})("
              + " [+-]\\d{4})?");

  private static final Pattern AGO = pattern("(\\d{1,5}) ?(second|minute|hour|day|week)s? ago");
  private static final Pattern WEEKDAY = pattern("(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? ");
  private static final Pattern YEAR_FIRST = pattern("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)");

  private static final Pattern YEAR_LAST = pattern("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})");
  private static final Pattern DAY_MONTH =
      pattern(
          "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?[ -](?<month>[a-z]{3,9})\\.?,?[ -](?<year>\\d{4})");
  private static final Pattern MONTH_DAY =
      pattern("(?<month>[a-z]{3,9})\\.? (?<day>\\d\\d?)(?:st|nd|rd|th)?,? (?<year>\\d{4})");
  private static final Pattern NEAR_DAY = pattern("today|yesterday");
  private static final Pattern CLOCK =
      pattern(
          "(?:T|,? (?:at )?)(\\d\\d?)(?::(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?|(?="
              + " ?[ap]\\.?m))(?: ?([ap])\\.?m\\b\\.?)?");
  private static final Pattern OFFSET =
      pattern("(?:UTC|GMT)? ?([+-])(\\d\\d?)(?::?(\\d\\d))?(?: ?\\[[\\w/+-]+]| \\(?[a-z ]+\\)?)?");
  private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("zzz", Locale.US);

  private final String typed;
  private final ZoneId zone;
  private String rest;

  TypedTime(String typed, ZoneId zone) {
    this.typed = typed.length() > LONGEST ? typed.substring(0, LONGEST) + "…" : typed;
    this.zone = zone;
    this.rest =
        Words.unwrapped(this.typed).replaceFirst("(?i)^timestamp '", "").replaceAll("[‐‑–−]", "-");
  }

  Instant read(Instant now) {
    takes(COMPACT)
        .ifPresent(
            parts ->
                rest =
                    parts.group(1)
                        + "-"
                        + parts.group(2)
                        + "-"
                        + parts.group(3)
                        + (parts.group(4) == null
                            ? ""
                            : " "
                                + parts.group(4)
                                + ":"
                                + parts.group(5)
                                + ":"
                                + requireNonNullElse(parts.group(6), "00"))
                        + rest);
    Matcher epoch = EPOCH.matcher(rest);
    if (epoch.matches()) {
      return sinceEpoch(epoch);
    }
    Matcher ago = AGO.matcher(rest);
    if (ago.matches()) {
      return now.atZone(zone)
          .minus(
              Long.parseLong(ago.group(1)),
              ChronoUnit.valueOf(ago.group(2).toUpperCase(Locale.ROOT) + "S"))
          .toInstant();
    }
    if (rest.equalsIgnoreCase("now")) {
      return now;
    }
    try {
      takes(WEEKDAY);
      if (YEAR_AFTER_CLOCK.matcher(rest).matches()) {
        rest = YEAR_AFTER_CLOCK.matcher(rest).replaceFirst("$1 $3 $2$4");
      }
      LocalDate day = day(now);
      Optional<LocalTime> clock = takes(CLOCK).map(TypedTime::clock);
      String named = rest.strip().replaceFirst("^\\((.*)\\)$", "$1");
      if (clock.isEmpty() && !rest.isEmpty() && !rest.matches(" \\p{Alpha}.*")) {
        throw notATime(null);
      }
      return clock.isEmpty() && named.isEmpty()
          ? day.atStartOfDay(zone).toInstant()
          : inZone(day.atTime(clock.orElse(LocalTime.MIDNIGHT)), named);
    } catch (DateTimeException e) {
      throw notATime(e);
    }
  }

  /** Seconds or milliseconds, by the number of digits. More digits are a snapshot id. */
  private Instant sinceEpoch(Matcher parts) {
    Matcher hour = COMPACT_HOUR.matcher(rest);
    if (hour.matches()) {
      throw new VarveException(
          "\"" + typed + "\" can be a day and an hour, or epoch seconds.",
          "Write " + hour.replaceFirst("$1-$2-$3 $4:00") + ", or @" + rest + " for the seconds.");
    }
    return parts.group(3) != null
        ? Instant.ofEpochMilli(Long.parseLong(parts.group(3)))
        : Instant.ofEpochSecond(Long.parseLong(parts.group(1)), nanos(parts.group(2)));
  }

  private static int nanos(@Nullable String fraction) {
    return number((requireNonNullElse(fraction, "") + "000000000").substring(0, 9));
  }

  private LocalDate day(Instant now) {
    return takes(YEAR_FIRST)
        .map(
            parts ->
                LocalDate.of(
                    number(parts.group(1)), number(parts.group(3)), number(parts.group(4))))
        .or(
            () ->
                takes(YEAR_LAST)
                    .map(
                        parts ->
                            eitherWayRound(
                                number(parts.group(1)),
                                number(parts.group(3)),
                                number(parts.group(4)))))
        .or(
            () ->
                takes(DAY_MONTH)
                    .or(() -> takes(MONTH_DAY))
                    .map(
                        parts ->
                            LocalDate.of(
                                number(parts.group("year")),
                                month(parts.group("month")),
                                number(parts.group("day")))))
        .or(
            () ->
                takes(NEAR_DAY)
                    .map(
                        word ->
                            LocalDate.ofInstant(now, zone)
                                .minusDays(word.group().equalsIgnoreCase("today") ? 0 : 1)))
        .orElseThrow(() -> notATime(null));
  }

  private LocalDate eitherWayRound(int first, int second, int year) {
    int months = Month.values().length;
    if (first > months || second > months || first == second) {
      return LocalDate.of(year, Math.min(first, second), Math.max(first, second));
    }
    throw new VarveException(
        "\"" + typed + "\" can be read with the day first or with the month first.",
        "Write the one that you mean year first: "
            + LocalDate.of(year, second, first)
            + " or "
            + LocalDate.of(year, first, second)
            + ".");
  }

  private Month month(String name) {
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> notATime(null));
  }

  private static LocalTime clock(Matcher parts) {
    int hour = number(parts.group(1));
    if (parts.group(5) != null) {
      hour =
          ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
              + (parts.group(5).equalsIgnoreCase("p") ? 12 : 0);
    }
    return LocalTime.of(
        hour, number(parts.group(2)), number(parts.group(3)), nanos(parts.group(4)));
  }

  private Instant inZone(LocalDateTime local, String named) {
    Matcher offset = OFFSET.matcher(named);
    if (offset.matches()) {
      int sign = offset.group(1).equals("-") ? -1 : 1;
      return local.toInstant(
          ZoneOffset.ofHoursMinutes(
              sign * number(offset.group(2)), sign * number(offset.group(3))));
    }
    if (named.matches("(?i)(Z|UTC|GMT)(\\[UTC])?")) {
      return local.toInstant(ZoneOffset.UTC);
    }
    if (named.matches("\\p{Alpha}{2,5}")) {
      return byAbbreviation(local, named);
    }
    return onlyInstant(local, named.isEmpty() ? zone : ZoneId.of(named));
  }

  /**
   * Some abbreviations are shared. The zone in force decides, then this computer's, or all must
   * agree. PST is also Manila's, but means the Pacific coast everywhere else.
   */
  private Instant byAbbreviation(LocalDateTime local, String named) {
    return Stream.of(
            Set.of(zone.getId()),
            Set.of(ZoneId.systemDefault().getId()),
            Set.of("America/Los_Angeles"),
            ZoneId.getAvailableZoneIds())
        .map(
            zones ->
                zones.stream()
                    .map(ZoneId::of)
                    .flatMap(
                        region ->
                            region.getRules().getValidOffsets(local).stream()
                                .map(offset -> local.toInstant(offset).atZone(region)))
                    .filter(time -> ZONE_NAME.format(time).equalsIgnoreCase(named))
                    .map(ZonedDateTime::toInstant)
                    .distinct()
                    .toList())
        .filter(readings -> readings.size() == 1)
        .map(readings -> readings.get(0))
        .findFirst()
        .orElseThrow(
            () ->
                new VarveException(
                    "Varve cannot tell which zone " + named + " is in \"" + typed + "\".",
                    "Write an offset such as +01:00, or a region such as Europe/Paris."));
  }

  private static Instant onlyInstant(LocalDateTime local, ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw new VarveException(
          local + " does not exist in " + zone + ": the clocks skipped it.",
          "Give a time before or after the change, or add an offset.");
    }
    if (offsets.size() > 1) {
      throw new VarveException(
          local + " happened twice in " + zone + ".",
          "Add the offset that you mean: " + offsets.get(0) + " or " + offsets.get(1) + ".");
    }
    return local.toInstant(offsets.get(0));
  }

  private Optional<Matcher> takes(Pattern pattern) {
    Matcher found = pattern.matcher(rest);
    if (!found.lookingAt()) {
      return Optional.empty();
    }
    rest = rest.substring(found.end());
    return Optional.of(found);
  }

  private VarveException notATime(@Nullable Throwable cause) {
    return new VarveException(
        "\"" + typed + "\" is not a time that Varve can read.",
        "Write it year first, like 2026-03-11, 2026-03-11 09:00 or 2026-03-11T09:00:04+01:00, or as"
            + " epoch seconds or milliseconds.",
        cause);
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static Pattern pattern(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }
}
