package dev.varve.model;

import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, sizes and spans as they stand in a sentence, the same under every locale. */
public final class Words {
  private static final Pattern PASTED_NUMBER =
      Pattern.compile("-?(\\d{1,40}|\\d{1,3}([ ,]\\d{3}){1,6})");
  private static final List<String> SIZE_UNITS = List.of("kB", "MB", "GB", "TB", "PB");

  private static final String WRAPPING = " \"'`‘’“”„«»";

  private Words() {}

  /** Pasted text without the quotes around it, and with plain single spaces. */
  public static String unwrapped(String pasted) {
    String text =
        pasted
            .replaceAll("[\\u200B-\\u200F\\u202A-\\u202E\\u2060\\uFEFF]", "")
            .replaceAll("[\\s\\p{Z}]+", " ");
    int start = 0;
    int end = text.length();
    while (start < end && WRAPPING.indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    while (end > start && WRAPPING.indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return text.substring(start, end);
  }

  public static String number(long value) {
    // String.format would cost the grid more than drawing its row numbers does.
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** "1 row", "1,204 rows". The noun must take a plain s. */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  public static String size(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    double scaled = bytes / 1000.0;
    int unit = 0;
    while (scaled >= 999.95 && unit < SIZE_UNITS.size() - 1) {
      scaled /= 1000;
      unit++;
    }
    return String.format(Locale.ROOT, "%.1f %s", scaled, SIZE_UNITS.get(unit));
  }

  /** The span rounded to its largest fitting unit: "3 hours". */
  public static String span(Duration span) {
    double seconds = span.toMillis() / 1000.0;
    if (seconds >= 23 * 3600) {
      return count(Math.round(seconds / 86_400), "day");
    }
    if (seconds >= 55 * 60) {
      return count(Math.round(seconds / 3600), "hour");
    }
    return seconds >= 55
        ? count(Math.round(seconds / 60), "minute")
        : count(Math.max(1, Math.round(seconds)), "second");
  }

  /**
   * A whole number such as a snapshot id, also with the spaces and quotes that come along when it
   * is pasted.
   */
  public static Optional<Long> pastedNumber(String text) {
    Matcher digits = PASTED_NUMBER.matcher(unwrapped(text));
    return digits.matches()
        ? Optional.of(new BigInteger(digits.group().replaceAll("[ ,]", "")))
            .filter(number -> number.bitLength() < Long.SIZE)
            .map(BigInteger::longValue)
        : Optional.empty();
  }
}
