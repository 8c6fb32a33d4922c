package dev.varve.model.ops.find;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.ops.diff.SplitStats;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Figures that add up split by split: from file statistics where they exist, else by reading. */
final class SplitFigures extends Measure {
  private final Field followed;
  private final ColumnFigure figure;
  private final MeasuredRows rows;
  private final SplitTotals<ColumnStats> stats =
      new SplitTotals<>(ColumnStats.EMPTY, ColumnStats::plus);
  private final SplitTotals<BigDecimal> sums = new SplitTotals<>(BigDecimal.ZERO, BigDecimal::add);

  SplitFigures(Field followed, ColumnFigure figure, MeasuredRows rows) {
    this.followed = followed;
    this.figure = figure;
    this.rows = rows;
  }

  @Override
  Map<SnapshotId, Reading> read(List<Step> steps, Progress progress) {
    return rows.read(steps, (schema, alike) -> read(schema, alike, progress));
  }

  private Map<SnapshotId, Reading> read(Schema schema, List<Step> steps, Progress progress) {
    Field column =
        schema.find(followed.id()).filter(found -> figure.appliesTo(found.type())).orElse(null);
    if (column == null) {
      return MeasuredRows.gaps(steps, followed.name());
    }
    SplitAggregates aggregates =
        new SplitAggregates(schema, rows.query(schema, List.of(column)), progress);
    List<Field> read = schema.columns(aggregates.query().neededIds());
    if (figure == ColumnFigure.SUM) {
      return sums.readings(
          steps,
          read,
          splits ->
              rows.bySplit(
                  schema,
                  splits,
                  BigDecimal.ZERO,
                  some -> SplitSums.read(some, column, aggregates),
                  progress),
          sum -> Reading.of(sum, false));
    }
    return stats.readings(
        steps,
        read,
        splits ->
            rows.filter() == null
                ? statsOf(splits, column, progress)
                : rows.bySplit(
                    schema,
                    splits,
                    ColumnStats.EMPTY,
                    some -> filtered(some, column.type(), aggregates),
                    progress),
        this::reading);
  }

  /** A file's statistics are of all its rows, so under a filter each is read. */
  private static List<ColumnStats> filtered(
      List<FileSplit> splits, DataType type, SplitAggregates aggregates) {
    boolean ranked = ColumnStats.hasRange(type);
    String value =
        !ranked ? "NULL::BIGINT" : type.isFloating() ? "CASE WHEN NOT isnan(c0) THEN c0 END" : "c0";
    DataType bound = ranked ? type : DataType.Simple.LONG;
    return aggregates
        .read(
            splits,
            "count(*) - count(c0), min(%1$s), max(%1$s)".formatted(value),
            "t",
            DataType.Simple.LONG,
            bound,
            bound)
        .stream()
        .map(
            figures ->
                figures
                    .map(
                        row ->
                            new ColumnStats(
                                (Long) requireNonNull(row.get(0)),
                                row.get(1),
                                row.get(2),
                                true,
                                true))
                    .orElse(ColumnStats.EMPTY))
        .toList();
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
