package dev.varve.model.ops.summary;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.FilteredScan;
import dev.varve.model.query.rows.HeldRows;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.StoredRows;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row for each value of a column, the largest group first: the value, how many rows have it, and
 * their sums. Nulls are one group, as are NaNs, and -0.0 goes with 0.0.
 */
public final class Groups implements AutoCloseable {
  private final HeldRows rows;
  private final Schema grouped;
  private final Field column;

  private Groups(HeldRows rows, Schema grouped, Field column) {
    this.rows = rows;
    this.grouped = grouped;
    this.column = column;
  }

  /**
   * @param summed numeric columns
   */
  public static Groups of(
      Relation relation,
      Field column,
      List<Field> summed,
      @Nullable Filter filter,
      ZoneId zone,
      Progress progress) {
    if (!CellCondition.compares(column.type())) {
      throw new VarveException(
          "Rows cannot be grouped by " + column.name() + ", whose values have parts.",
          "Group by one of its fields in SQL.");
    }
    List<Field> result = new ArrayList<>();
    result.add(Field.of(0, column.name(), column.type()));
    result.add(Field.of(1, "rows", DataType.Simple.LONG));
    StringBuilder select = new StringBuilder("SELECT c0, count(*)");
    for (int i = 0; i < summed.size(); i++) {
      Field added = summed.get(i);
      result.add(Field.of(result.size(), "sum of " + added.name(), Sums.typeOf(added.type())));
      select.append(", ").append(Sums.of("c" + (i + 1), added.type()));
    }
    select.append(" FROM t GROUP BY 1 ORDER BY 2 DESC, 1 NULLS LAST");
    List<Field> read = Stream.concat(Stream.of(column), summed.stream()).toList();
    try {
      StoredRows stored =
          FilteredScan.plan(relation, new Query(read, filter, List.of(), zone), progress)
              .run(
                  progress,
                  scanner ->
                      StoredRows.of(
                          scanner.takeEngine(), select.toString(), new Schema(result, Set.of())));
      return new Groups(stored, relation.schema(), column);
    } catch (QueryException e) {
      if (!e.problem().matches("Overflow in (HUGEINT add|SUM of DECIMAL).*")) {
        throw e;
      }
      throw new VarveException(
          "A group's sum has more than 38 digits.",
          "Leave that column out, or add it up as DOUBLE in SQL.",
          e);
    }
  }

  /** They last until this is closed. */
  public HeldRows rows() {
    return rows;
  }

  /** The condition that keeps one group, to add to the filter under which they were made. */
  public String filterFor(@Nullable Object value) {
    return (value == null ? CellCondition.NULL : CellCondition.EQUAL).sql(grouped, column, value);
  }

  @Override
  public void close() {
    rows.close();
  }
}
