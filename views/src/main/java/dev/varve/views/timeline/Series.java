package dev.varve.views.timeline;

import dev.varve.model.api.scan.Count;
import dev.varve.model.api.table.Snapshot;
import dev.varve.views.common.Texts;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What the chart above the lanes shows: main's row count, or the figure that the user is following.
 *
 * @param low the least value, or 0 if that is less; likewise {@code high}
 */
record Series(String label, boolean followed, List<Series.Point> points, double low, double high) {
  /**
   * @param value NaN where there is none
   * @param appears true where a count appears, false where it disappears
   */
  record Point(Stop stop, double value, @Nullable Boolean appears) {}

  static Series of(Timeline timeline, Optional<Plot> plot) {
    List<Point> points =
        timeline.stops().stream()
            .flatMap(stop -> (plot.isPresent() ? measured(stop, plot.get()) : rows(stop)).stream())
            .toList();
    DoubleSummaryStatistics range =
        DoubleStream.concat(DoubleStream.of(0), points.stream().mapToDouble(Point::value))
            .filter(Double::isFinite)
            .summaryStatistics();
    boolean estimated =
        points.stream()
            .flatMap(point -> count(point.stop()).stream())
            .anyMatch(rows -> !rows.exact());
    return new Series(
        plot.map(Plot::label).orElseGet(() -> (estimated ? "≈ " : "") + Texts.of("timeline.chart")),
        plot.isPresent(),
        points,
        range.getMin(),
        range.getMax());
  }

  private static Optional<Point> measured(Stop stop, Plot plot) {
    return stop.commit()
        .map(Snapshot::id)
        .filter(plot.texts()::containsKey)
        .map(
            id ->
                new Point(stop, plot.heights().getOrDefault(id, Double.NaN), plot.turns().get(id)));
  }

  private static Optional<Point> rows(Stop stop) {
    return stop.snapshot() == null || stop.lane() != 0
        ? Optional.empty()
        : Optional.of(
            new Point(
                stop, count(stop).map(rows -> (double) rows.value()).orElse(Double.NaN), null));
  }

  private static Optional<Count> count(Stop stop) {
    return Optional.ofNullable(stop.snapshot()).map(snapshot -> snapshot.figures().rows());
  }
}
