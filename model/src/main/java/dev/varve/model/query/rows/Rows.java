package dev.varve.model.query.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.scan.DirectRows;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Runs a query over a relation. */
public final class Rows {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  private static final long TOP_ROWS = 100_000;
  private static final String POSITION = "varve position 7f3a";
  private static final Field POSITION_FIELD = Field.of(-1, POSITION, DataType.Simple.LONG);

  private Rows() {}

  public static RowCursor stream(Relation relation, Query query, Progress progress) {
    return stream(relation, query, 0, NO_LIMIT, progress);
  }

  /** Reads the result once, holding little of it in memory. */
  public static RowCursor stream(
      Relation relation, Query query, long offset, long limit, Progress progress) {
    if (query.isPlainScan()) {
      return Scans.open(DirectRows.faster(relation.parts()), query.columns(), offset, progress)
          .limit(limit);
    }
    // A limit lets DuckDB keep only the top of a sort, which it can do in memory alone.
    boolean shallow =
        query.sort().isEmpty() ? limit < NO_LIMIT - offset : offset < TOP_ROWS && limit < TOP_ROWS;
    StoredRows stored =
        DirectQuery.of(relation, query, progress)
            .flatMap(direct -> direct.tryFirst(shallow ? offset + limit : NO_LIMIT, progress))
            .orElseGet(
                () ->
                    store(relation, query, shallow ? " LIMIT " + (offset + limit) : "", progress));
    return Scans.open(stored.splits(), query.columns(), offset, progress)
        .limit(limit)
        .onClose(stored::close);
  }

  /** Where in the relation some rows of the result lie. */
  public static Roaring64NavigableMap positions(
      Relation relation, Query query, long offset, long limit, Progress progress) {
    Roaring64NavigableMap positions = new Roaring64NavigableMap();
    try (Engine engine = query.startEngine(Stream.empty(), progress)) {
      StoredRows stored =
          StoredRows.of(
              engine,
              "SELECT "
                  + Sql.name(POSITION)
                  + from(engine, relation, query.select(List.of()), progress),
              new Schema(List.of(POSITION_FIELD), Set.of()));
      Scans.open(stored.splits(), List.of(POSITION_FIELD), offset, progress)
          .limit(limit)
          .drain(row -> positions.addLong((Long) requireNonNull(row.get(0))));
    }
    return positions;
  }

  /** The result for a reader who jumps about. What is worked out spills to disk if need be. */
  public static HeldRows hold(Relation relation, Query query, Progress progress) {
    return DirectQuery.of(relation, query, progress)
        .flatMap(direct -> GrowingRows.start(direct, progress))
        .orElseGet(() -> store(relation, query, "", progress));
  }

  private static StoredRows store(Relation relation, Query query, String limit, Progress progress) {
    Engine engine = query.startEngine(Stream.empty(), progress);
    try {
      List<Field> all = relation.schema().columns();
      List<String> names = Sql.names(all);
      List<Integer> ids = all.stream().map(Field::id).toList();
      String columns =
          query.columns().stream()
              .map(column -> Sql.name(names.get(ids.indexOf(column.id()))))
              .collect(joining(", "));
      return StoredRows.of(
          engine,
          "SELECT " + columns + from(engine, relation, query, progress) + limit,
          new Schema(query.columns(), Set.of()));
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /** Hands the engine the columns that the query needs, and gives the statement from FROM on. */
  private static String from(Engine engine, Relation relation, Query query, Progress progress) {
    Filter filter = query.filter();
    Set<Integer> needed = query.neededIds();

    List<Field> all = relation.schema().columns();
    List<Field> named =
        Sql.renamed(all).stream().filter(column -> needed.contains(column.id())).toList();
    List<Field> streamed = Stream.concat(named.stream(), Stream.of(POSITION_FIELD)).toList();
    List<Field> read = all.stream().filter(column -> needed.contains(column.id())).toList();
    engine.register(
        "t",
        streamed,
        numbered(Scans.open(DirectRows.faster(relation.splits()), read, 0, progress)));

    String order =
        query.orderBy(named.stream().collect(toMap(Field::id, column -> Sql.name(column.name()))));
    return " FROM t"
        + (filter == null ? "" : " WHERE " + filter.sql())
        + (order.isEmpty() ? "" : " ORDER BY " + order + Sql.name(POSITION));
  }

  /** Appends each row's position, without which DuckDB orders ties differently on every run. */
  private static RowCursor numbered(RowCursor rows) {
    AtomicLong position = new AtomicLong();
    return rows.map(
        row -> {
          List<@Nullable Object> numbered = new ArrayList<>(row);
          numbered.add(position.getAndIncrement());
          return numbered;
        });
  }
}
