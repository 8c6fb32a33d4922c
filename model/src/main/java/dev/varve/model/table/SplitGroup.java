package dev.varve.model.table;

import dev.varve.model.Progress;
import java.util.List;

/**
 * Splits whose number of rows is known without listing them, so that a seek can pass over all at
 * once.
 */
public interface SplitGroup extends Split {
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
