package dev.varve.model.ops.find;

import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;

/** The figures that can be followed for a column. */
public enum ColumnFigure {
  NULLS,
  MIN,
  MAX,
  SUM,
  DUPLICATES;

  public boolean appliesTo(DataType type) {
    return switch (this) {
      case NULLS, DUPLICATES -> true;
      case MIN, MAX -> ColumnStats.hasRange(type);
      case SUM -> type.isNumeric();
    };
  }

  /** Whether it counts rows, so that it matters when it leaves or reaches zero. */
  public boolean isCount() {
    return this == NULLS || this == DUPLICATES;
  }

  public Measure of(Field column) {
    return this == DUPLICATES ? new Duplicates(column) : new SplitFigures(column, this);
  }
}
