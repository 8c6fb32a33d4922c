package dev.varve.model.ops.find;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Figures that add up split by split: from file statistics where they exist, else by reading. */
final class SplitFigures implements Measure {
  private final Field followed;
  private final ColumnFigure figure;
  private final Map<List<Object>, ColumnStats> stats = new HashMap<>();
  private final Map<List<Object>, BigDecimal> sums = new HashMap<>();

  SplitFigures(Field followed, ColumnFigure figure) {
    this.followed = followed;
    this.figure = figure;
  }

  @Override
  public Reading read(Version version, Progress progress) {
    Field column =
        version
            .schema()
            .find(followed.id())
            .filter(found -> figure.appliesTo(found.type()))
            .orElse(null);
    if (column == null) {
      return Reading.missing("no column " + followed.name());
    }
    Function<FileSplit, List<Object>> key = split -> List.of(split.identity(), column.type());
    if (figure == ColumnFigure.SUM) {
      return Reading.of(
          version.splits().stream()
              .map(
                  split ->
                      sums.computeIfAbsent(
                          key.apply(split), unused -> sum(split, column, progress)))
              .reduce(BigDecimal.ZERO, BigDecimal::add),
          false);
    }
    ColumnStats total =
        version.splits().stream()
            .map(
                split ->
                    stats.computeIfAbsent(
                        key.apply(split),
                        unused ->
                            (ColumnStats.hasRange(column.type())
                                    ? split.recorded(column)
                                    : Optional.<ColumnStats>empty())
                                .orElseGet(() -> ColumnStats.read(split, column, progress))))
            .reduce(ColumnStats.EMPTY, ColumnStats::plus);
    return figure == ColumnFigure.NULLS
        ? Reading.of(total.nulls(), !total.exactNulls())
        : Reading.of(figure == ColumnFigure.MIN ? total.min() : total.max(), !total.exactRange());
  }

  /** Exact in decimal, so that the order of the files cannot move it. */
  private static BigDecimal sum(Split split, Field column, Progress progress) {
    BigDecimal sum = BigDecimal.ZERO;
    try (RowCursor rows = Scans.open(List.of(split), List.of(column), 0, progress)) {
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        if (row.get(0) instanceof Number number) {
          if (!Double.isFinite(number.doubleValue())) {
            throw new VarveException(column.name() + " holds " + number, "It has no sum here.");
          }
          sum =
              sum.add(
                  number instanceof BigDecimal decimal
                      ? decimal
                      : new BigDecimal(ValueText.plain(column.type(), number)));
        }
      }
    }
    return sum;
  }
}
