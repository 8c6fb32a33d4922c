package dev.varve.model;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Reads times as people type them, and writes them with their zone. */
public final class Times {
  public static final ZoneId UTC = ZoneId.of("UTC");

  private static final DateTimeFormatter FULL =
      DateTimeFormatter.ofPattern("d MMM uuuu HH:mm:ss zzz", Locale.US);
  private static final DateTimeFormatter EXACT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.US);
  private static final DateTimeFormatter BRIEF =
      DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.US);

  private static final DateTimeFormatter BRIEF_WITH_YEAR =
      DateTimeFormatter.ofPattern("d MMM uuuu HH:mm", Locale.US);

  private Times() {}

  /** Any form that docs/cli.md lists; {@code zone} applies where the text names none. */
  public static Instant parse(String text, ZoneId zone) {
    return new TypedTime(text, zone).read(Instant.now());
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

  /**
   * The same without the zone, to offer in a field that names it, unless the clocks showed it
   * twice.
   */
  public static String editable(Instant time, ZoneId zone) {
    return zone.getRules().getValidOffsets(time.atZone(zone).toLocalDateTime()).size() > 1
        ? exact(time, zone)
        : EXACT.format(time.atZone(zone));
  }

  /**
   * "11 Mar 09:00", with any other year than this one, for places that name the zone once for many
   * times.
   */
  public static String brief(Instant time, ZoneId zone) {
    return (isThisYear(time, zone) ? BRIEF : BRIEF_WITH_YEAR).format(time.atZone(zone));
  }

  public static boolean isThisYear(Instant time, ZoneId zone) {
    return time.atZone(zone).getYear() == Instant.now().atZone(zone).getYear();
  }
}
