package dev.varve.model.ops.repair;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a repair that later commits touched.
 *
 * @param count of keys, or without a key, of rows
 * @param rows each with a first column that says which state it is from
 */
public record Conflicts(long count, Relation rows) {
  static final Conflicts NONE =
      new Conflicts(0, Relation.of(new Schema(List.of(), Set.of()), List.of()));
  private static final Field STATE =
      Field.of(Integer.MAX_VALUE, "conflict", DataType.Simple.STRING);

  static Conflicts of(
      long count,
      Schema schema,
      List<RowSelection> before,
      List<RowSelection> after,
      List<RowSelection> now) {
    List<Split> splits = new ArrayList<>();
    before.forEach(rows -> splits.add(labelled("before", rows)));
    after.forEach(rows -> splits.add(labelled("after", rows)));
    now.forEach(rows -> splits.add(labelled("now", rows)));
    return new Conflicts(
        count,
        Relation.of(
            new Schema(
                Stream.concat(Stream.of(STATE), schema.columns().stream()).toList(), Set.of()),
            splits));
  }

  /** The order that puts the states of one row next to each other. */
  public List<SortKey> order(Set<Integer> key) {
    return rows.schema().columns().stream()
        .filter(column -> key.contains(column.id()))
        .map(column -> new SortKey(column.id(), false))
        .toList();
  }

  private static Split labelled(String state, RowSelection rows) {
    return Split.of(
        rows.estimate().value(),
        (columns, skip) ->
            rows.open(
                    columns.stream().filter(column -> column.id() != STATE.id()).toList(),
                    skip,
                    new Progress())
                .map(
                    row -> {
                      Iterator<@Nullable Object> values = row.iterator();
                      return columns.stream()
                          .map(column -> column.id() == STATE.id() ? state : values.next())
                          .toList();
                    }));
  }
}
