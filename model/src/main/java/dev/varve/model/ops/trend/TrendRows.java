package dev.varve.model.ops.trend;

import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A trend as a table. Its columns are a contract. */
final class TrendRows {
  /** Text, since JSON readers and spreadsheets would round a long id. */
  private static final Field SNAPSHOT = Field.of(0, "snapshot", DataType.Simple.STRING);

  private static final Field TIME = Field.of(1, "committed_at", DataType.Timestamp.INSTANT);
  private static final int GROUP_ID = 2;
  private static final int VALUE_ID = 3;

  private TrendRows() {}

  static Relation of(Trend trend) {
    List<Field> columns =
        new ArrayList<>(List.of(SNAPSHOT, TIME, Field.of(VALUE_ID, "value", trend.valueType())));
    Field by = trend.by();
    if (by != null) {
      boolean taken = columns.stream().map(Field::name).anyMatch(by.name()::equalsIgnoreCase);
      columns.add(GROUP_ID, Field.of(GROUP_ID, by.name() + (taken ? "_1" : ""), by.type()));
    }
    return Relation.of(
        new Schema(columns, Set.of()),
        List.of(
            Split.of(
                trend.points().size(),
                (wanted, skip) ->
                    RowCursor.of(
                        () ->
                            trend.points().stream()
                                .skip(skip)
                                .map(point -> cells(point, wanted))
                                .iterator()))));
  }

  private static List<@Nullable Object> cells(Trend.Point point, List<Field> wanted) {
    Snapshot snapshot = point.snapshot();
    List<@Nullable Object> byId =
        Arrays.asList(snapshot.id().toString(), snapshot.time(), point.group(), point.value());
    return wanted.stream().<@Nullable Object>map(column -> byId.get(column.id())).toList();
  }
}
