package dev.varve.views.chart;

import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Rows as points.
 *
 * @param note what a reader must know of it, such as what was left out; can be empty
 */
public record ChartData(
    ChartData.Kind kind,
    String xTitle,
    String yTitle,
    ChartData.Scale scale,
    List<ChartData.Line> lines,
    String note) {
  private static final int LONGEST_LABEL = 16;

  public enum Kind {
    LINE,
    BAR
  }

  /** What a point's x is. */
  public enum Scale {
    /** The place of its label among {@link #categories}. */
    CATEGORY,
    NUMBER,
    /** Seconds since 1970 on the user's clock. */
    TIME
  }

  public record Line(String name, List<Point> points) {}

  /**
   * @param text what hovering says
   */
  public record Point(String label, double x, double y, String text) {}

  /** In the order of the rows. */
  public List<String> categories() {
    return points()
        .sorted(Comparator.comparingDouble(Point::x))
        .map(Point::label)
        .distinct()
        .toList();
  }

  /** Short enough to leave the plot its room. An axis needs them all different. */
  Map<String, String> axisLabels() {
    Map<String, String> labels = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (String category : categories()) {
      String label =
          category.replaceFirst("^(\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d):00( \\S+)?$", "$1");
      if (label.codePointCount(0, label.length()) > LONGEST_LABEL) {
        label =
            label.substring(0, label.offsetByCodePoints(0, LONGEST_LABEL / 2))
                + "…"
                + label.substring(label.offsetByCodePoints(label.length(), 1 - LONGEST_LABEL / 2));
      }
      while (!taken.add(label)) {
        label += "\u200B";
      }
      labels.put(category, label);
    }
    return labels;
  }

  /**
   * With a bar of no height and no text where a series lacks a category, which keeps the others in
   * place.
   */
  ChartData withEverySlot() {
    List<String> all = categories();
    return new ChartData(
        kind,
        xTitle,
        yTitle,
        scale,
        lines.stream()
            .map(
                line -> {
                  Map<String, Point> own =
                      line.points().stream().collect(toMap(Point::label, point -> point));
                  return new Line(
                      line.name(),
                      all.stream()
                          .map(
                              label ->
                                  own.getOrDefault(
                                      label, new Point(label, all.indexOf(label), 0, "")))
                          .toList());
                })
            .toList(),
        note);
  }

  Stream<Point> points() {
    return lines.stream().flatMap(line -> line.points().stream());
  }
}
