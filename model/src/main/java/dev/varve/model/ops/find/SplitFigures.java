package dev.varve.model.ops.find;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.ops.diff.SplitStats;
import dev.varve.model.types.Field;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Figures that add up split by split: from file statistics where they exist, else by reading. */
final class SplitFigures extends Measure {
  private final Field followed;
  private final ColumnFigure figure;
  private final SplitTotals<ColumnStats> stats =
      new SplitTotals<>(ColumnStats.EMPTY, ColumnStats::plus);
  private final SplitTotals<BigDecimal> sums = new SplitTotals<>(BigDecimal.ZERO, BigDecimal::add);

  SplitFigures(Field followed, ColumnFigure figure) {
    this.followed = followed;
    this.figure = figure;
  }

  @Override
  Map<SnapshotId, Reading> read(List<Step> steps, Progress progress) {
    Map<SnapshotId, Reading> readings = new HashMap<>();
    Step.bySchema(steps)
        .forEach(
            (schema, alike) -> {
              Field column =
                  schema
                      .find(followed.id())
                      .filter(found -> figure.appliesTo(found.type()))
                      .orElse(null);
              if (column == null) {
                alike.forEach(
                    step ->
                        readings.put(step.id(), Reading.missing("no column " + followed.name())));
              } else if (figure == ColumnFigure.SUM) {
                sums.of(alike, List.of(column), splits -> SplitSums.read(splits, column, progress))
                    .forEach(
                        (id, total) ->
                            readings.put(id, total.toReading(sum -> Reading.of(sum, false))));
              } else {
                stats
                    .of(alike, List.of(column), splits -> statsOf(splits, column, progress))
                    .forEach((id, total) -> readings.put(id, total.toReading(this::reading)));
              }
            });
    return readings;
  }

  private Reading reading(ColumnStats total) {
    return figure == ColumnFigure.NULLS
        ? Reading.of(total.nulls(), !total.exactNulls())
        : Reading.of(figure == ColumnFigure.MIN ? total.min() : total.max(), !total.exactRange());
  }

  private static List<ColumnStats> statsOf(
      List<FileSplit> splits, Field column, Progress progress) {
    List<Optional<ColumnStats>> recorded =
        splits.stream()
            .map(
                split ->
                    ColumnStats.hasRange(column.type())
                        ? split.recorded(column)
                        : Optional.<ColumnStats>empty())
            .toList();
    Iterator<ColumnStats> read =
        SplitStats.read(
                IntStream.range(0, splits.size())
                    .filter(i -> recorded.get(i).isEmpty())
                    .mapToObj(splits::get)
                    .toList(),
                column,
                progress)
            .iterator();
    return recorded.stream().map(known -> known.orElseGet(read::next)).toList();
  }
}
