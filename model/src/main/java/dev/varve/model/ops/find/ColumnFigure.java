package dev.varve.model.ops.find;

import dev.varve.model.api.scan.ColumnStats;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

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

  /**
   * @param filter follows its columns through renames; a snapshot that lacks one is a gap
   * @param zone the zone of times in the filter that name none
   */
  public Measure of(Field column, @Nullable Filter filter, ZoneId zone) {
    MeasuredRows rows = new MeasuredRows(filter, zone);
    return this == DUPLICATES ? new Duplicates(column, rows) : new SplitFigures(column, this, rows);
  }
}
