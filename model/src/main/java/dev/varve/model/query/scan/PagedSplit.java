package dev.varve.model.query.scan;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitGroup;
import dev.varve.model.types.Field;
import java.util.AbstractList;
import java.util.List;
import java.util.function.LongFunction;

/** The same split, read by DuckDB a page at a time where it can be. */
record PagedSplit(Split split) implements Split {
  /** A view, since a page needs one of what may be a hundred thousand. */
  static List<Split> all(List<? extends Split> splits) {
    return new AbstractList<>() {
      @Override
      public Split get(int index) {
        return new PagedSplit(splits.get(index));
      }

      @Override
      public int size() {
        return splits.size();
      }
    };
  }

  @Override
  public Count estimate() {
    return split.estimate();
  }

  @Override
  public long count(Progress progress) {
    if (!split.estimate().exact()) {
      EqualityDeletes.resolve(List.of(split), progress);
    }
    return split.count(progress);
  }

  @Override
  public RowCursor open(List<Field> columns, long skip, Progress progress) {
    if (split instanceof SplitGroup group) {
      return Scans.open(all(group.members(progress)), columns, skip, progress);
    }
    EqualityDeletes.resolve(List.of(split), progress);
    LongFunction<RowCursor> library = from -> split.open(columns, from, progress);
    return ParquetRead.of(split, columns, progress)
        .<RowCursor>map(file -> new PageCursor(file, columns, skip, library, progress))
        .orElseGet(() -> library.apply(skip));
  }
}
