package dev.varve.model.table;

import dev.varve.model.Progress;
import java.util.List;
import java.util.function.Supplier;

/**
 * Splits whose number of rows is known without listing them, so that a seek can pass over all at
 * once.
 */
public interface SplitGroup extends Split {
  static SplitGroup of(long rows, Supplier<List<? extends Split>> members) {
    return new SplitGroup() {
      @Override
      public Count estimate() {
        return Count.exactly(rows);
      }

      @Override
      public List<? extends Split> members() {
        return members.get();
      }
    };
  }

  /** May do I/O. */
  List<? extends Split> members();

  @Override
  default long count(Progress progress) {
    return estimate().value();
  }

  @Override
  default RowCursor open(List<Field> columns, long skip, Progress progress) {
    return Scans.open(members(), columns, skip, progress);
  }
}
