package dev.varve.model.query.rows;

import static java.util.stream.Collectors.joining;

import dev.varve.model.types.DataType;
import dev.varve.model.types.Sql;
import dev.varve.model.types.ValueText;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * SQL that spells a flat value as {@link ValueText} does, where DuckDB has spellings of its own.
 */
final class CellText {
  private CellText() {}

  /** False if the type's values are never spelt with these characters. */
  static boolean mayHold(DataType type, String text) {
    String small = text.toLowerCase(Locale.ROOT);
    if (type.is(DataType.Kind.BOOLEAN)) {
      return "true".contains(small) || "false".contains(small);
    }
    if (type.is(DataType.Kind.BINARY) || type.is(DataType.Kind.UUID)) {
      return small.matches("[-0-9a-f]*");
    }
    boolean notFinite = "-infinity".contains(small) || "nan".contains(small);
    if (type.isNumeric()) {
      return type.isFloating()
          ? notFinite || small.matches("-?\\d*\\.?\\d*(e-?\\d*)?")
          : small.matches(type instanceof DataType.Decimal ? "-?\\d*\\.?\\d*" : "-?\\d*");
    }
    if (type.is(DataType.Kind.DATE)) {
      return notFinite || small.matches("[-+\\d]*");
    }
    boolean isTime = type instanceof DataType.Timestamp || type.is(DataType.Kind.TIME);
    return !isTime || notFinite || small.matches("[-+\\d:. tzuc]*");
  }

  /**
   * @param zone the engine's own; null for a value inside another, which is spelt as in JSON
   */
  static String of(String value, DataType type, @Nullable ZoneId zone) {
    if (type.isFloating()) {
      return floating(value);
    }
    if (type instanceof DataType.Decimal decimal && decimal.scale() == decimal.precision()) {
      return "regexp_replace(" + value + "::VARCHAR, '0?[.]', '0.')";
    }
    if (type.is(DataType.Kind.BINARY)) {
      return "hex(" + value + ")";
    }
    if (type.is(DataType.Kind.TIME)) {
      return "left(%1$s::VARCHAR, 8) || %2$s"
          .formatted(value, fraction("microsecond(" + value + ") % 1000000 * 1000"));
    }
    if (type.is(DataType.Kind.DATE)) {
      return orInfinite(value, type, zone, date(value));
    }
    return type instanceof DataType.Timestamp time
        ? orInfinite(value, type, zone, timestamp(value, time, zone))
        : value + "::VARCHAR";
  }

  /** Both give the shortest digits, but take to an exponent at different sizes. */
  private static String floating(String value) {
    String digits = "trim(regexp_replace(abs(" + value + ")::VARCHAR, 'e.*|[.]', '', 'g'), '0')";
    return """
    CASE WHEN %1$s = 0 OR (abs(%1$s) >= '0.001' AND abs(%1$s) < 1e7) THEN %1$s::VARCHAR \
    WHEN isnan(%1$s) THEN 'NaN' WHEN isinf(%1$s) THEN %1$s::VARCHAR || 'inity' \
    ELSE if(%1$s < 0, '-', '') || left(%2$s, 1) || '.' || coalesce(nullif(substr(%2$s, 2), ''), '0') \
    || 'E' || (round(log10(abs(%1$s)) - log10(('0.' || %2$s)::DOUBLE))::INT - 1) END\
    """
        .formatted(value, digits);
  }

  private static String date(String value) {
    return """
    CASE WHEN %1$s BETWEEN '0001-01-01' AND '9999-12-31' THEN %1$s::VARCHAR \
    ELSE printf('%%s%%04d-%%02d-%%02d', CASE WHEN year(%1$s) < 0 THEN '-' WHEN year(%1$s) > 0 \
    THEN '+' ELSE '' END, abs(year(%1$s)), month(%1$s), day(%1$s)) END\
    """
        .formatted(value);
  }

  private static String timestamp(String value, DataType.Timestamp type, @Nullable ZoneId zone) {
    String ticks = (type.nanos() ? "epoch_ns(" : "epoch_us(") + value + ")";
    long perSecond = type.nanos() ? 1_000_000_000 : 1_000_000;
    String micros =
        "(%1$s // %2$s - (%1$s %% %2$s < 0)::INT) * 1000000".formatted(ticks, perSecond);
    boolean shifted = type.zoned() && zone != null && !zone.normalized().equals(ZoneOffset.UTC);
    String local =
        shifted ? "make_timestamptz(" + micros + ")::TIMESTAMP" : "make_timestamp(" + micros + ")";
    String suffix =
        shifted
            ? offset("(epoch_us(" + local + ") - " + micros + ") // 1000000")
            : !type.zoned() ? "''" : zone == null ? "'Z'" : "' UTC'";
    return String.join(
        " || ",
        date(local + "::DATE"),
        "strftime(" + local + (zone == null ? ", 'T%H:%M:%S')" : ", ' %H:%M:%S')"),
        fraction(
            "(%1$s %% %2$s + %2$s) %% %2$s * %3$s"
                .formatted(ticks, perSecond, 1_000_000_000 / perSecond)),
        suffix);
  }

  /** In groups of three digits. */
  private static String fraction(String nanos) {
    return """
    CASE WHEN %1$s = 0 THEN '' ELSE '.' || substr((1000000000 + %1$s)::VARCHAR, 2, \
    CASE WHEN %1$s %% 1000000 = 0 THEN 3 WHEN %1$s %% 1000 = 0 THEN 6 ELSE 9 END) END\
    """
        .formatted("(" + nanos + ")");
  }

  /** Through a list, so that the zone's rules are looked up once. */
  private static String offset(String seconds) {
    return """
    list_transform([%1$s], lambda %2$s: if(%2$s = 0, ' UTC', if(%2$s < 0, ' -', ' +') \
    || left(make_timestamp(abs(%2$s) * 1000000)::TIME::VARCHAR, if(%2$s %% 60 = 0, 5, 8))))[1]\
    """
        .formatted(seconds, "\"varve offset\"");
  }

  private static String orInfinite(
      String value, DataType type, @Nullable ZoneId zone, String finite) {
    return Literals.infinities(type).stream()
        .map(
            end ->
                " WHEN %s THEN %s"
                    .formatted(
                        CellCondition.EQUAL.sql(value, type, end),
                        Sql.string(
                            zone == null
                                ? ValueText.plain(type, end)
                                : ValueText.readable(type, end, zone))))
        .collect(joining("", "CASE", " ELSE " + finite + " END"));
  }
}
