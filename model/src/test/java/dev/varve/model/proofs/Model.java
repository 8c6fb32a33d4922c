package dev.varve.model.proofs;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A table's state as plainly as it can be: columns, and rows that know their values by column. */
record Model(List<Model.Column> columns, List<Map<Integer, Object>> rows) {
  /** Ids 0 and 1 are the columns that every table starts with. */
  record Column(int id, String name) {}

  static final Model EMPTY =
      new Model(List.of(new Column(0, "id"), new Column(1, "name")), List.of());

  Model withRows(Stream<Map<Integer, Object>> others) {
    return new Model(columns, others.toList());
  }

  Model withColumns(Stream<Column> others) {
    return new Model(others.toList(), rows);
  }

  List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  List<?>[] values() {
    return rows.stream()
        .map(row -> columns.stream().map(column -> row.get(column.id())).toList())
        .toArray(List<?>[]::new);
  }

  List<String> lines() {
    return Arrays.stream(values())
        .map(row -> row.stream().map(String::valueOf).collect(joining("|")))
        .toList();
  }

  boolean has(Object id) {
    return rows.stream().anyMatch(row -> row.get(0).equals(id));
  }

  /** The rows whose ids the other lacks. */
  Stream<Map<Integer, Object>> notIn(Model other) {
    return rows.stream().filter(row -> !other.has(row.get(0)));
  }
}
