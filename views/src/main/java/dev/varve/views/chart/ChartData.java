package dev.varve.views.chart;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows as points.
 *
 * @param note what was left out; empty if nothing was
 */
public record ChartData(
    ChartData.Kind kind,
    String xTitle,
    String yTitle,
    ChartData.Scale scale,
    List<ChartData.Line> lines,
    String note) {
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

  Stream<Point> points() {
    return lines.stream().flatMap(line -> line.points().stream());
  }
}
