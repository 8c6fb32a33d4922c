package dev.varve.app.cli;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Words;
import dev.varve.model.ops.profile.ColumnProfile;
import dev.varve.model.types.ValueText;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** A column's profile for a person. */
final class ProfileReport {
  private static final String BARS = "▁▂▃▄▅▆▇█";

  private final ColumnProfile profile;
  private final Terminal terminal;
  private final ZoneId zone;

  ProfileReport(ColumnProfile profile, Terminal terminal, ZoneId zone) {
    this.profile = profile;
    this.terminal = terminal;
    this.zone = zone;
  }

  void print() {
    terminal.line("");
    terminal.line(
        Terminal.visible(profile.column().name() + "  " + profile.column().type().shortName()));
    line("nulls", Words.number(profile.nulls()));
    if (profile.distinct() != null) {
      line("distinct", profile.distinct().toString());
    }
    if (profile.min() != null) {
      line("minimum", text(profile.min()));
    }
    ColumnProfile.Quartiles quartiles = profile.quartiles();
    if (quartiles != null) {
      line(
          "quartiles",
          Stream.of(quartiles.lower(), quartiles.median(), quartiles.upper())
              .map(this::text)
              .collect(joining(", ", quartiles.exact() ? "" : "about ", "")));
    }
    if (profile.max() != null) {
      line("maximum", text(profile.max()));
    }
    if (profile.histogram() != null) {
      histogram(profile.histogram());
    }
    commonest(profile.top());
  }

  private void commonest(List<ColumnProfile.Frequency> top) {
    if (!profile.topExact()) {
      frequencies("commonest", top);
      line(
          top.isEmpty() ? "commonest" : "",
          top.isEmpty() ? "none stands out in a sample" : "(picked from a sample)");
    } else if (top.size() > 1 && top.get(0).count() == 1) {
      line("commonest", "none: each value occurs once");
    } else {
      frequencies("commonest", top);
    }
  }

  private void histogram(ColumnProfile.Histogram histogram) {
    List<ColumnProfile.Bin> bins = histogram.bins();
    long tallest = bins.stream().mapToLong(ColumnProfile.Bin::count).max().orElseThrow();
    String bars =
        bins.stream()
            .map(
                bin ->
                    bin.count() == 0
                        ? " "
                        : String.valueOf(
                            BARS.charAt((int) ((bin.count() * BARS.length() - 1) / tallest))))
            .collect(joining());
    line(
        "histogram",
        text(bins.get(0).from()) + " " + bars + " " + text(bins.get(bins.size() - 1).to()));
    frequencies("not finite", histogram.notFinite());
  }

  private void frequencies(String label, List<ColumnProfile.Frequency> values) {
    int width =
        values.stream().mapToInt(found -> Words.number(found.count()).length()).max().orElse(0);
    for (int i = 0; i < values.size(); i++) {
      String count = Words.number(values.get(i).count());
      line(
          i == 0 ? label : "",
          " ".repeat(width - count.length()) + count + " × " + text(values.get(i).value()));
    }
  }

  private void line(String label, String figure) {
    terminal.line("  %-10s  %s".formatted(label, Terminal.visible(figure)));
  }

  private String text(Object value) {
    return value.equals("") ? "(empty)" : ValueText.line(profile.column().type(), value, zone);
  }
}
