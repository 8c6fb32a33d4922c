package dev.varve.model.query.sql;

import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What table_history gives: one row a snapshot, oldest first. Its columns are a contract. */
final class HistoryRows {

  private final List<Field> columns = new ArrayList<>();
  private final List<Function<Snapshot, @Nullable Object>> values = new ArrayList<>();

  private HistoryRows(History history) {
    add("snapshot_id", DataType.Simple.LONG, snapshot -> snapshot.id().number());
    add(
        "parent_id",
        DataType.Simple.LONG,
        snapshot -> Optional.ofNullable(snapshot.parent()).map(SnapshotId::number).orElse(null));
    add("committed_at", DataType.Timestamp.INSTANT, Snapshot::time);
    add("branch", DataType.Simple.STRING, Snapshot::branch);
    add("operation", DataType.Simple.STRING, Snapshot::operationName);
    add(
        "row_count",
        DataType.Simple.LONG,
        snapshot -> Optional.ofNullable(snapshot.figures().rows()).map(Count::value).orElse(null));
    add(
        "row_count_exact",
        DataType.Simple.BOOLEAN,
        snapshot ->
            Optional.ofNullable(snapshot.figures().rows()).filter(Count::exact).isPresent());
    add(
        "refs",
        new DataType.ListOf(Field.of(Field.ELEMENT_ID, "element", DataType.Simple.STRING)),
        snapshot -> history.refsAt(snapshot.id()).stream().map(Ref::name).toList());
    add(
        "rollback_of",
        DataType.Simple.LONG,
        snapshot ->
            Optional.ofNullable(snapshot.rollback())
                .map(mark -> mark.target().number())
                .orElse(null));
    add("undone", DataType.Simple.BOOLEAN, snapshot -> history.isUndone(snapshot.id()));
    add("writer", DataType.Simple.STRING, Snapshot::writer);
    add("reason", DataType.Simple.STRING, snapshot -> snapshot.reason().orElse(null));
  }

  static Relation of(History history) {
    HistoryRows table = new HistoryRows(history);
    return Relation.of(
        new Schema(table.columns, Set.of()),
        List.of(
            Split.of(
                history.snapshots().size(),
                (wanted, skip) ->
                    RowCursor.of(
                        history.snapshots().stream()
                            .skip(skip)
                            .map(
                                snapshot ->
                                    wanted.stream()
                                        .map(
                                            column -> table.values.get(column.id()).apply(snapshot))
                                        .toList())
                            .toList()))));
  }

  private void add(String name, DataType type, Function<Snapshot, @Nullable Object> value) {
    columns.add(Field.of(columns.size(), name, type));
    values.add(value);
  }
}
