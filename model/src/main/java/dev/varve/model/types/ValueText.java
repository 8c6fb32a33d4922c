package dev.varve.model.types;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.varve.model.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Values as text: whole and exact for files, or on one line for a cell. */
public final class ValueText {
  private static final int CELL_LENGTH = 200;

  /** Written so that Java and DuckDB read it alike. */
  public static final Pattern FORMULA_START =
      Pattern.compile("^(?:[\\t\\r]|[\\s\\x0B]*[=+\\-@＝＋－＠])");

  /** They can make a line read in another order than it is stored in. */
  private static final Pattern DIRECTION =
      Pattern.compile("[\\u061C\\u200E\\u200F\\u2028-\\u202E\\u2066-\\u2069]");

  private ValueText() {}

  /** The whole value. Times are ISO 8601 in UTC, binary is hex, and nested values are JSON. */
  public static String plain(DataType type, Object value) {
    if (value instanceof String text) {
      return text;
    }
    // Before Java 19, toString does not always give the shortest digits.
    if (value instanceof Double number) {
      return NumberOutput.toString(number, true);
    }
    if (value instanceof Float number) {
      return NumberOutput.toString(number, true);
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof LocalTime time) {
      return withSeconds(time);
    }
    if (value instanceof Temporal time) {
      return Infinity.shown(time).orElseGet(() -> iso(time));
    }
    return value instanceof List<?>
        ? JsonValues.text(out -> JsonValues.write(out, type, value))
        : value.toString();
  }

  /** A date or a timestamp with its year, however far that is. */
  public static String iso(Temporal value) {
    return value instanceof LocalDateTime time
        ? time.toLocalDate() + "T" + withSeconds(time.toLocalTime())
        : value.toString();
  }

  /** The whole value as a person reads it, with an instant in the given zone. */
  public static String readable(DataType type, Object value, ZoneId zone) {
    if (value instanceof Instant instant && Infinity.shown(instant).isEmpty()) {
      ZonedDateTime local = instant.atZone(zone);
      String offset = local.getOffset().equals(ZoneOffset.UTC) ? "UTC" : local.getOffset().getId();
      return readable(type, local.toLocalDateTime(), zone) + " " + offset;
    }
    String text = plain(type, value);
    return value instanceof LocalDateTime ? text.replace('T', ' ') : text;
  }

  /** One line of limited length, on which line breaks and other control characters show. */
  public static String cell(DataType type, Object value, ZoneId zone) {
    if (value instanceof List<?> items && !(type instanceof DataType.Struct)) {
      return type instanceof DataType.MapOf
          ? "{" + Words.count(items.size(), "key") + "}"
          : "[" + Words.count(items.size(), "item") + "]";
    }
    return line(type, value, zone);
  }

  /** The same with the contents of lists and maps spelt out. */
  public static String line(DataType type, Object value, ZoneId zone) {
    String text = readable(type, value, zone);
    if (text.length() > CELL_LENGTH) {
      text =
          text.substring(
                  0,
                  CELL_LENGTH - (Character.isHighSurrogate(text.charAt(CELL_LENGTH - 1)) ? 1 : 0))
              + "…";
    }
    return oneLine(text);
  }

  /** Control characters as symbols, so that they can neither break a line nor steer a terminal. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      line.append(
          c == '\n'
              ? '↵'
              : c == '\t' ? '⇥' : c < ' ' ? (char) ('␀' + c) : Character.isISOControl(c) ? '�' : c);
    }
    return line.toString();
  }

  /** As JSON would escape them, so that JSON stays the same value. */
  public static String escapeDirection(String text) {
    return DIRECTION
        .matcher(text)
        .replaceAll(
            found -> String.format(Locale.ROOT, "\\\\u%04X", (int) found.group().charAt(0)));
  }

  /** The whole value for an inspector: nested ones indented. */
  public static String expanded(DataType type, Object value, ZoneId zone) {
    return value instanceof List<?> || type.is(DataType.Kind.VARIANT)
        ? JsonValues.indent(plain(type, value))
        : readable(type, value, zone);
  }

  /** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
  public static String inert(String text) {
    return FORMULA_START.matcher(text).find() ? "'" + text : text;
  }

  private static String withSeconds(LocalTime time) {
    return time + (time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "");
  }
}
