package dev.varve.views.timeline;

import static dev.varve.views.timeline.TimelineGeometry.CHART_BOTTOM;
import static dev.varve.views.timeline.TimelineGeometry.CHART_TOP;
import static java.util.Objects.requireNonNull;

import dev.varve.model.api.scan.Count;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Palette.Ink;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.TextAlignment;

/** The steps above the lanes: main's row count, or the figure that the user is following. */
record TimelineChart(GraphicsContext g, Palette palette, TimelineGeometry geometry) {
  private static final double OVERHANG = 28;

  /** The least height of a figure that is not zero, so that one bad row among millions shows. */
  private static final double LEAST = 3;

  void paint() {
    Optional<Plot> plot = geometry.model().plot();
    List<Stop> stops =
        geometry.model().timeline().stops().stream()
            .filter(
                stop ->
                    stop.snapshot() != null
                        && plot.map(
                                found -> !stop.isLatest() && found.texts().containsKey(id(stop)))
                            .orElse(stop.lane() == 0))
            .toList();
    double[] values =
        stops.stream()
            .mapToDouble(
                stop ->
                    plot.map(found -> found.heights().getOrDefault(id(stop), Double.NaN))
                        .orElseGet(() -> rows(stop)))
            .toArray();
    DoubleSummaryStatistics range =
        DoubleStream.concat(
                DoubleStream.of(0), Arrays.stream(values).filter(value -> !Double.isNaN(value)))
            .summaryStatistics();
    double scale =
        (CHART_BOTTOM - CHART_TOP)
            / Math.max(Double.MIN_NORMAL * 1e3, range.getMax() - range.getMin());
    double zero = CHART_BOTTOM + range.getMin() * scale;
    double[] ys =
        Arrays.stream(values)
            .map(value -> zero - Math.signum(value) * Math.max(LEAST, Math.abs(value) * scale))
            .toArray();
    for (int start = 0, end = 1; start < ys.length; end++) {
      if (end == ys.length || Double.isNaN(ys[end]) != Double.isNaN(ys[start])) {
        double right =
            end == ys.length
                ? Math.max(geometry.x(stops.get(end - 1)), geometry.right() + OVERHANG)
                : geometry.x(stops.get(end));
        if (!Double.isNaN(ys[start])) {
          steps(
              stops.subList(start, end),
              Arrays.copyOfRange(ys, start, end),
              zero,
              right,
              plot.isPresent());
        } else if (plot.isPresent()) {
          gap(geometry.x(stops.get(start)), right);
        }
        start = end;
      }
    }
    plot.ifPresent(
        found ->
            stops.stream()
                .filter(stop -> found.turns().containsKey(id(stop)))
                .forEach(
                    stop -> turn(geometry.x(stop), found.turns().getOrDefault(id(stop), false))));
  }

  private void steps(List<Stop> stops, double[] ys, double zero, double right, boolean followed) {
    double y = zero;
    g.beginPath();
    g.moveTo(geometry.x(stops.get(0)), y);
    for (int i = 0; i < ys.length; i++) {
      if (Math.abs(ys[i] - y) >= 0.5) {
        g.lineTo(geometry.x(stops.get(i)), y);
        y = ys[i];
        g.lineTo(geometry.x(stops.get(i)), y);
      }
    }
    g.lineTo(right, y);
    g.lineTo(right, zero);
    g.closePath();
    g.setFill(palette.of(followed ? Ink.TAG : Ink.CHART));
    g.fill();
    g.setGlobalAlpha(0.6);
    g.setStroke(palette.of(followed ? Ink.OVERWRITE : Ink.ACCENT));
    g.setLineWidth(1);
    g.stroke();
    g.setGlobalAlpha(1);
  }

  /** Snapshots that lack the column, or cannot be read. */
  private void gap(double left, double right) {
    g.setStroke(palette.of(Ink.MUTED));
    g.setLineWidth(1);
    g.setLineDashes(1, 4);
    g.strokeLine(left, CHART_BOTTOM, right, CHART_BOTTOM);
    g.setLineDashes();
    g.setFill(palette.of(Ink.MUTED));
    g.setTextAlign(TextAlignment.CENTER);
    String text = Texts.of("timeline.noValue");
    if (right - left > palette.widthOf(text)) {
      g.fillText(text, (left + right) / 2, CHART_BOTTOM - 10);
    }
  }

  private void turn(double x, boolean appears) {
    double tip = appears ? 0 : 9;
    g.setFill(palette.of(appears ? Ink.DELETE : Ink.APPEND));
    g.fillPolygon(new double[] {x - 6, x + 6, x}, new double[] {9 - tip, 9 - tip, tip}, 3);
  }

  private static SnapshotId id(Stop stop) {
    return requireNonNull(stop.snapshot()).id();
  }

  private static double rows(Stop stop) {
    Count rows = requireNonNull(stop.snapshot()).figures().rows();
    return rows == null ? Double.NaN : (double) rows.value();
  }
}
