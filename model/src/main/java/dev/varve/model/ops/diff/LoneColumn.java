package dev.varve.model.ops.diff;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A column that only one of two versions has, and so is not compared. */
public record LoneColumn(Field field, boolean isBefore, long values) {
  public static List<LoneColumn> between(Version before, Version after, Progress progress) {
    return Stream.concat(of(before, after, true, progress), of(after, before, false, progress))
        .toList();
  }

  private static Stream<LoneColumn> of(
      Version own, Version other, boolean isBefore, Progress progress) {
    return own.schema().columns().stream()
        .filter(column -> other.schema().find(column.id()).isEmpty())
        .map(
            column ->
                new LoneColumn(
                    column,
                    isBefore,
                    own.splits().stream()
                        .mapToLong(split -> split.count(progress) - nulls(split, column, progress))
                        .sum()));
  }

  private static long nulls(FileSplit split, Field column, Progress progress) {
    Optional<ColumnStats> recorded =
        ColumnStats.hasRange(column.type()) ? split.recorded(column) : Optional.empty();
    return recorded
        .filter(ColumnStats::exactNulls)
        .orElseGet(() -> ColumnStats.read(split, column, progress))
        .nulls();
  }
}
