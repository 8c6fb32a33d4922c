package dev.varve.model.query.sql;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.rows.StoredRows;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one query in an engine, into a table whose columns are c0, c1 and so on. */
final class QueryRun {
  private static final List<Field> TWO_TEXTS =
      Collections.nCopies(2, Field.of(-1, "text", DataType.Simple.STRING));
  private static final Pattern SCAN = Pattern.compile("\"name\": \"ARROW_SCAN");

  private final Engine engine;
  private final Binding query;
  private final List<Field> columns = new ArrayList<>();
  private final Progress progress;

  /** Fails on any name that is wrong, and reads no row. */
  QueryRun(Engine engine, Scope scope, QueryText text, Progress progress) {
    this.engine = engine;
    this.progress = progress;
    this.query = new Binding(engine, scope, text);
    for (int i = 0; i < query.inputs().size(); i++) {
      expose(
          i,
          "empty",
          Sql.renamed(query.inputs().get(i).schema().columns()),
          RowCursor.of(List.of()));
    }
    Set<String> taken = new HashSet<>();
    try {
      for (List<@Nullable Object> described :
          new Spelling("DESCRIBE ", query.tokens()).use(sql -> engine.query(sql, TWO_TEXTS))) {
        String name = String.valueOf(described.get(0));
        String unique =
            Stream.iterate(0, n -> n + 1)
                .map(n -> n == 0 ? name : name + "_" + n)
                .filter(taken::add)
                .findFirst()
                .orElseThrow();
        // By name, so that the grid's widths and filter never pass to another column.
        columns.add(
            Field.of(
                freeId(unique), unique, DescribedTypes.parse(String.valueOf(described.get(1)))));
      }
    } catch (SqlException e) {
      throw LaterColumns.explain(e, query, scope.zone());
    }
  }

  List<Field> columns() {
    return columns;
  }

  void into(String table) {
    for (int i = 0; i < query.inputs().size(); i++) {
      stream(i);
    }
    if (readsAnInputTwice()) {
      for (int i = 0; i < query.inputs().size(); i++) {
        engine.execute("CREATE TABLE copy" + i + " AS FROM " + Binding.inputName(i));
        engine.execute("CREATE OR REPLACE VIEW " + Binding.inputName(i) + " AS FROM copy" + i);
      }
    }
    String names = StoredRows.plainNames(columns.size());
    new Spelling("CREATE TABLE " + table + " (" + names + ") AS ", query.tokens()).execute(engine);
    engine.releaseInputs();
  }

  /** The result in Varve's types. It takes over the engine. */
  StoredRows store() {
    into("stored");
    List<Field> shown = new ArrayList<>();
    for (Field column : columns) {
      String name = "c" + shown.size();
      // DuckDB sums integers in 128 bits, and few sums need them.
      boolean small =
          column.type() == DescribedTypes.HUGE
              && engine
                  .scalar(
                      "SELECT count("
                          + name
                          + ") = count(TRY_CAST("
                          + name
                          + " AS BIGINT)) FROM stored")
                  .equals("true");
      shown.add(small ? Field.of(column.id(), column.name(), DataType.Simple.LONG) : column);
    }
    return StoredRows.casting(
        engine,
        new Schema(shown, Set.of()),
        shown.stream().map(column -> DuckTypes.nameOf(column.type())).toList());
  }

  private void stream(int index) {
    Relation input = query.inputs().get(index);
    List<Field> all = input.schema().columns();
    List<Field> named = Sql.renamed(all);
    List<Integer> used =
        IntStream.range(0, all.size())
            .filter(i -> query.mayUse(named.get(i).name()))
            .boxed()
            .toList();
    RowCursor rows = Scans.open(input.splits(), used.stream().map(all::get).toList(), 0, progress);
    if (used.isEmpty()) {
      // A table needs a column, and a count needs none read.
      expose(
          index,
          "rows",
          List.of(Field.of(0, "varve row", DataType.Simple.BOOLEAN)),
          rows.map(row -> List.of(true)));
    } else {
      expose(index, "rows", used.stream().map(named::get).toList(), rows);
    }
  }

  /** A variant travels as text, and is JSON to the query. */
  private void expose(int index, String stream, List<Field> fields, RowCursor rows) {
    engine.register(stream + index, fields, rows);
    String select =
        fields.stream()
            .map(
                field ->
                    Sql.name(field.name())
                        + (field.type().withInner().anyMatch(type -> type.is(DataType.Kind.VARIANT))
                            ? "::"
                                + DuckTypes.nameOf(field.type())
                                + " AS "
                                + Sql.name(field.name())
                            : ""))
            .collect(joining(", "));
    engine.execute(
        "CREATE OR REPLACE VIEW "
            + Binding.inputName(index)
            + " AS SELECT "
            + select
            + " FROM "
            + stream
            + index);
  }

  /**
   * The plan does not say which input a scan reads, so only the count for a single input is proof.
   */
  private boolean readsAnInputTwice() {
    String plan =
        String.valueOf(
            new Spelling("EXPLAIN (FORMAT json) ", query.tokens())
                .use(sql -> engine.query(sql, TWO_TEXTS))
                .get(0)
                .get(1));
    return plan.contains("REC_")
        || SCAN.matcher(plan).results().count() > query.inputs().size()
        || (query.mayRepeat() && query.inputs().size() > 1);
  }

  private int freeId(String name) {
    return IntStream.iterate(name.hashCode() & 0x3FFF_FFFF, id -> id + 1)
        .filter(id -> columns.stream().noneMatch(column -> column.id() == id))
        .findFirst()
        .orElseThrow();
  }
}
