package dev.varve.model.api.scan;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Limits;
import dev.varve.model.Progress;
import dev.varve.model.Words;
import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and counts a list of splits as one. */
public final class Scans {
  /** Several readers share one counter, and would wait for it on every row. */
  private static final int ROWS_COUNTED_AT_ONCE = 64;

  private Scans() {}

  public static Count estimate(List<? extends Split> splits) {
    long rows = 0;
    boolean exact = true;
    for (Split split : splits) {
      Count count = split.estimate();
      rows += count.value();
      exact &= count.exact();
    }
    return new Count(rows, exact);
  }

  public static long count(List<? extends Split> splits, Progress progress) {
    return splits.stream().mapToLong(split -> split.count(progress)).sum();
  }

  /** For a split whose metadata cannot tell. */
  public static long countByReading(Split split, Progress progress) {
    long count = 0;
    try (RowCursor rows = split.open(List.of(), 0, progress)) {
      while (rows.next() != null) {
        progress.check();
        count++;
      }
    }
    return count;
  }

  /** The rows after the first {@code skip}. Splits that lie wholly before them are not read. */
  public static RowCursor open(
      List<? extends Split> splits, List<Field> columns, long skip, Progress progress) {
    return new Concatenation(splits.iterator(), columns, skip, progress);
  }

  /**
   * Rows of which one cursor has some columns, and another the rest.
   *
   * @param openRest gets the columns that are left, if any are
   */
  public static RowCursor beside(
      List<Field> columns,
      List<Field> some,
      RowCursor rows,
      Function<List<Field>, RowCursor> openRest) {
    List<Field> others = columns.stream().filter(column -> !some.contains(column)).toList();
    if (others.isEmpty()) {
      return rows;
    }
    RowCursor rest;
    try {
      rest = openRest.apply(others);
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
    List<Field> joined = Stream.concat(some.stream(), others.stream()).toList();
    int[] indexes = columns.stream().mapToInt(joined::indexOf).toArray();
    return rows.map(
            row -> {
              List<@Nullable Object> values = new ArrayList<>(row);
              values.addAll(requireNonNull(rest.next()));
              return Arrays.stream(indexes).<@Nullable Object>mapToObj(values::get).toList();
            })
        .onClose(rest::close);
  }

  private static final class Concatenation implements RowCursor {
    private final Iterator<? extends Split> splits;
    private final List<Field> columns;
    private final Progress progress;
    private long skip;
    private int uncounted;
    private @Nullable RowCursor current;

    Concatenation(
        Iterator<? extends Split> splits, List<Field> columns, long skip, Progress progress) {
      this.splits = splits;
      this.columns = columns;
      this.skip = skip;
      this.progress = progress;
    }

    @Override
    public @Nullable List<@Nullable Object> next() {
      while (true) {
        List<@Nullable Object> row = current == null ? null : current.next();
        if (row != null) {
          requireCells(columns, row);
          progress.check();
          if (++uncounted == ROWS_COUNTED_AT_ONCE) {
            count();
          }
          return row;
        }
        close();
        count();
        if (!splits.hasNext()) {
          return null;
        }
        enter(splits.next());
      }
    }

    private void count() {
      progress.advance(uncounted);
      uncounted = 0;
    }

    private void enter(Split split) {
      progress.check();
      long size = skip == 0 ? Long.MAX_VALUE : split.count(progress);
      if (skip >= size) {
        skip -= size;
      } else {
        current = split.open(columns, skip, progress);
        skip = 0;
      }
    }

    @Override
    public void close() {
      if (current != null) {
        current.close();
        current = null;
      }
    }
  }

  private static void requireCells(List<Field> columns, List<?> row) {
    for (int i = 0; i < columns.size(); i++) {
      if (Limits.size(row.get(i)) > Limits.CELL_SIZE) {
        throw new UnreadableColumnException(
            columns.get(i),
            "a value has more than "
                + Words.number(Limits.CELL_SIZE)
                + " characters or bytes, which is Varve's limit",
            null);
      }
    }
  }
}
