package dev.varve.model;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times as people type them, and writes them with their zone. */
public final class Times {
  public static final ZoneId UTC = ZoneId.of("UTC");

  private static final Pattern EPOCH_MILLIS = Pattern.compile("\\d{12,14}");
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:(?:T|\\s+)(\\d\\d?)(:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)\\s*(Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?",
          Pattern.CASE_INSENSITIVE);
  private static final DateTimeFormatter FULL =
      DateTimeFormatter.ofPattern("d MMM uuuu HH:mm:ss zzz", Locale.US);
  private static final DateTimeFormatter EXACT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.US);
  private static final DateTimeFormatter BRIEF =
      DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.US);

  private Times() {}

  /** ISO 8601 or epoch milliseconds; {@code zone} applies where the text names none. */
  public static Instant parse(String text, ZoneId zone) {
    String typed = text.strip();
    if (EPOCH_MILLIS.matcher(typed).matches()) {
      return Instant.ofEpochMilli(Long.parseLong(typed));
    }
    Matcher parts = ISO.matcher(typed);
    if (!parts.matches()) {
      throw notATime(text, null);
    }
    try {
      LocalDate day = LocalDate.parse(parts.group(1));
      if (parts.group(2) == null) {
        return day.atStartOfDay(zone).toInstant();
      }
      String hour = parts.group(2).length() == 1 ? "0" + parts.group(2) : parts.group(2);
      LocalDateTime local = day.atTime(LocalTime.parse(hour + parts.group(3).replace(',', '.')));
      String named = parts.group(4);
      return inZone(local, named == null ? zone : ZoneId.of(named.toUpperCase(Locale.ROOT)));
    } catch (DateTimeException e) {
      throw notATime(text, e);
    }
  }

  /** "11 Mar 2026 09:00:04 UTC". */
  public static String full(Instant time, ZoneId zone) {
    return FULL.format(time.atZone(zone));
  }

  /** "2026-03-11 09:00:04.120 UTC", which {@link #parse} reads back as the same instant. */
  public static String exact(Instant time, ZoneId zone) {
    ZonedDateTime zoned = time.atZone(zone);
    ZoneOffset offset = zoned.getOffset();
    return EXACT.format(zoned) + " " + (offset.equals(ZoneOffset.UTC) ? "UTC" : offset.getId());
  }

  /** The same without the zone, to offer in a field that names it. */
  public static String editable(Instant time, ZoneId zone) {
    return EXACT.format(time.atZone(zone));
  }

  /** "11 Mar 09:00", for places that name the zone once for many times. */
  public static String brief(Instant time, ZoneId zone) {
    return BRIEF.format(time.atZone(zone));
  }

  private static Instant inZone(LocalDateTime local, ZoneId zone) {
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

  private static VarveException notATime(String text, @Nullable Throwable cause) {
    return new VarveException(
        "\"" + text + "\" is not a time that Varve can read.",
        "Write it year first, like 2026-03-11, 2026-03-11 09:00 or 2026-03-11T09:00:04+01:00, or as"
            + " epoch milliseconds.",
        cause);
  }
}
