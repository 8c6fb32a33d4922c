package dev.varve.model.query.rows;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Some columns of a run of a relation's rows, for SQL to which their order means nothing. */
public record RowRange(List<Field> columns, long first, long count) {
  /** Fewer are read as pages are, which needs no plan of the whole relation. */
  private static final long MOST_ROWS_PAGED = 20_000;

  public RowRange {
    count = Math.min(count, Rows.NO_LIMIT - first);
  }

  /**
   * @param work gets an engine and a table of it, in which the columns are c0, c1 and so on. It can
   *     read that once, and must be safe to repeat.
   */
  public <T> T query(Relation relation, Progress progress, BiFunction<Engine, String, T> work) {
    if (relation instanceof StoredRows stored) {
      return stored.query(this, progress, work);
    }
    if (relation instanceof GrowingRows growing) {
      return growing.query(this, progress, work);
    }
    Query query = Query.all(relation.schema()).select(columns);
    return new FilteredScan(relation.schema(), query, splitsOf(relation, progress))
        .run(progress, scanner -> work.apply(scanner.engine(), "t"));
  }

  long end() {
    return first + count;
  }

  /** Those that lie wholly inside stay as they are, so that DuckDB can read their files. */
  private List<? extends Split> splitsOf(Relation relation, Progress progress) {
    if (count <= MOST_ROWS_PAGED) {
      return List.of(cut(relation.parts(), first, count, progress));
    }
    if (first == 0 && count == Rows.NO_LIMIT) {
      return relation.splits();
    }
    List<Split> inside = new ArrayList<>();
    long start = 0;
    for (Split split : relation.splits()) {
      if (start >= end()) {
        break;
      }
      long size = Scanner.count(List.of(split), progress);
      long skipped = Math.max(0, first - start);
      long taken = Math.min(size, end() - start) - skipped;
      if (taken > 0) {
        inside.add(taken == size ? split : cut(List.of(split), skipped, taken, progress));
      }
      start += size;
    }
    return inside;
  }

  private static Split cut(List<? extends Split> splits, long from, long rows, Progress progress) {
    return Split.of(
        rows,
        (wanted, skip) -> Scanner.rows(splits, wanted, from + skip, progress).limit(rows - skip));
  }
}
