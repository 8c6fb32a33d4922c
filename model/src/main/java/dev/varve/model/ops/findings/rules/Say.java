package dev.varve.model.ops.findings.rules;

import dev.varve.model.Words;
import dev.varve.model.ops.findings.summary.Leaf;
import dev.varve.model.ops.findings.summary.Sample;
import dev.varve.model.types.Sql;
import dev.varve.model.types.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** Figures and values as they stand in a finding. */
final class Say {
  private static final int LONGEST_VALUE = 40;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Say() {}

  static String number(double value) {
    if (Math.abs(value) >= 1000 && Math.abs(value) < 1e18) {
      return Words.number(Math.round(value));
    }
    return new BigDecimal(value)
        .round(new MathContext(Math.abs(value) < 10 ? 3 : 5))
        .stripTrailingZeros()
        .toPlainString();
  }

  static String percent(double share) {
    double percent = 100 * share;
    return (percent > 0 && percent < 1
            ? String.format(Locale.ROOT, "%.1f", Math.max(0.1, percent))
            : String.valueOf(percent < 100 ? Math.min(99, Math.round(percent)) : 100))
        + "%";
  }

  static String time(double seconds) {
    return TIME.format(Instant.ofEpochSecond((long) seconds)).replace(" 00:00:00", "");
  }

  static String span(double seconds) {
    return Words.span(Duration.ofSeconds((long) Math.abs(seconds)));
  }

  static String value(Leaf leaf, Object value) {
    if (value instanceof Double number) {
      return leaf.kind() == Leaf.Kind.TIME
          ? time(number)
          : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    String text = ValueText.oneLine(value.toString());
    return "“"
        + (text.length() > LONGEST_VALUE
            ? text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE / 2)) + "…"
            : text)
        + "”";
  }

  static String literal(Leaf leaf, Object value) {
    return Sql.string(value instanceof Double ? value(leaf, value) : value.toString());
  }

  /** "usually 4% to 7%". */
  static String usually(Signal.Figure figure, DoubleFunction<String> text) {
    String low = text.apply(figure.low());
    String high = text.apply(figure.high());
    return "usually " + (low.equals(high) ? low : low + " to " + high);
  }

  /** "about" where the count is scaled up from a sample. */
  static String rows(Sample sample, long kept) {
    return (sample.size() < sample.rows() && kept < sample.size() ? "about " : "")
        + Words.count(sample.scaled(kept), "row");
  }
}
