package dev.varve.model.ops.find;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Bounds;
import dev.varve.model.api.scan.Condition;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.query.scan.Scan;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import dev.varve.model.types.Sql;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the rows that have one key. DuckDB finds those that may, and they are then compared as a
 * diff would.
 */
record KeyLookup(Schema keySchema, List<@Nullable Object> values, Progress progress) {
  private static final int MOST_ROWS = 1000;

  /**
   * For each split, its rows with the key.
   *
   * @param key its columns as this schema has them
   */
  List<List<List<@Nullable Object>>> rowsIn(
      List<FileSplit> splits, Schema schema, List<Field> key) {
    List<Condition> conditions = new ArrayList<>();
    StringBuilder where = new StringBuilder(" WHERE true");
    for (int i = 0; i < key.size(); i++) {
      Field column = key.get(i);
      Object value = values.get(i);
      if (value == null) {
        where.append(" AND k").append(i).append(" IS NULL");
      } else if (isComparable(keySchema.columns().get(i).type(), column.type(), value)) {
        where.append(" AND k").append(i).append(" = ").append(Sql.literal(column.type(), value));
        if (Bounds.exist(column.type())
            && column.type().equals(keySchema.columns().get(i).type())) {
          conditions.add(new Condition.Comparison(column, Condition.Operator.EQUAL, value));
        }
      }
    }
    List<FileSplit> candidates = new Condition.And(conditions).prune(splits);
    IdentityHashMap<FileSplit, RowSelection> found = new IdentityHashMap<>();
    Scanner.over(candidates, progress)
        .run(
            scanner ->
                scanner
                    .bind(
                        "t",
                        candidates,
                        ScanRequest.of(key).withRowIds(),
                        IntStream.range(0, key.size()).mapToObj(i -> "k" + i).toList())
                    .select("SELECT " + Scan.ROW_ID + " FROM t" + where))
        .forEach(rows -> found.put(rows.split(), rows));
    return splits.stream()
        .map(
            split ->
                found.containsKey(split)
                    ? exactly(requireNonNull(found.get(split)), schema, key)
                    : List.<List<@Nullable Object>>of())
        .toList();
  }

  private static boolean isComparable(DataType given, DataType stored, Object value) {
    return given.equals(stored)
        ? !(value instanceof List<?>) && !stored.isFloating() && !stored.is(DataType.Kind.VARIANT)
        : (value instanceof Integer || value instanceof Long)
            && (stored.is(DataType.Kind.INT) || stored.is(DataType.Kind.LONG));
  }

  private List<List<@Nullable Object>> exactly(
      RowSelection candidates, Schema schema, List<Field> key) {
    List<SharedColumn> columns = SharedColumn.between(keySchema, new Schema(key, Set.of()));
    String wanted = SharedColumn.canonical(columns, values, true);
    RoaringBitmap matching = new RoaringBitmap();
    IntIterator numbers = candidates.rows().getIntIterator();
    Scanner.rows(List.of(candidates), key, 0, progress)
        .drain(
            row -> {
              int number = numbers.next();
              if (SharedColumn.canonical(columns, row, false).equals(wanted)) {
                matching.add(number);
              }
            });
    if (matching.getCardinality() > MOST_ROWS) {
      throw new VarveException(
          "Over a thousand rows have this key.", "Choose a key that tells rows apart.");
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    Scanner.rows(
            List.of(new RowSelection(candidates.split(), matching)), schema.columns(), 0, progress)
        .drain(rows::add);
    return rows;
  }
}
