package dev.varve.model.ops.diff;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.rows.StoredRows;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Digest;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has DuckDB pair the rows of two versions. It compares only digests of the shared columns (f) and
 * of the key (k), so what counts as equal is decided in one place, {@link SharedType}. Each
 * statement has one join, sort or grouping, since several at once can run out of memory instead of
 * spilling.
 */
final class RowMatcher {
  private static final String KIND =
      "CASE WHEN pa IS NULL THEN "
          + rank(Kind.ADDED)
          + " WHEN pb IS NULL THEN "
          + rank(Kind.REMOVED)
          + " ELSE "
          + rank(Kind.CHANGED)
          + " END";

  private final Engine engine;
  private final DiffPlan plan;
  private final List<SharedColumn> shared;
  private final List<SharedColumn> key;
  private final PackedRow earlier;
  private final PackedRow later;
  private final Progress progress;

  RowMatcher(
      Engine engine,
      DiffPlan plan,
      List<SharedColumn> shared,
      Set<Integer> keyIds,
      Progress progress) {
    this.engine = engine;
    this.plan = plan;
    this.shared = shared;
    this.key = shared.stream().filter(column -> keyIds.contains(column.field().id())).toList();
    this.earlier = new PackedRow(plan.before().schema(), 0);
    this.later = new PackedRow(plan.after().schema(), earlier.columns().size());
    this.progress = progress;
  }

  /** Fills the table "pairs" with each differing row's position before (pa) and after (pb). */
  void match() {
    load("a", plan.onlyBefore(), plan.before().schema(), true);
    load("b", plan.onlyAfter(), plan.after().schema(), false);
    engine.execute(
        "CREATE VIEW sides AS SELECT f1, f2, k1, k2, p AS pa, NULL::BIGINT AS pb FROM a UNION ALL"
            + " SELECT f1, f2, k1, k2, NULL, p FROM b");
    // The nth of some equal rows cancels the nth on the other side.
    create(
        "ranked",
        "SELECT *, row_number() OVER (PARTITION BY f1, f2, pa IS NULL ORDER BY pa, pb) AS n FROM"
            + " sides");
    create(
        "lone",
        "SELECT max(k1) AS k1, max(k2) AS k2, max(pa) AS pa, max(pb) AS pb FROM ranked GROUP BY f1,"
            + " f2, n HAVING count(*) = 1",
        "ranked");
    create(
        "repeated",
        "SELECT k1, k2 FROM sides WHERE k1 IS NOT NULL GROUP BY k1, k2 HAVING count(pa) > 1 OR"
            + " count(pb) > 1");
    create(
        "keyed",
        "SELECT lone.*, lone.k1 IS NOT NULL AND repeated.k1 IS NULL AS unique_key FROM lone LEFT"
            + " JOIN repeated USING (k1, k2)",
        "lone");
    create(
        "pairs", "SELECT max(pa) AS pa, max(pb) AS pb FROM keyed WHERE unique_key GROUP BY k1, k2");
    engine.execute("INSERT INTO pairs SELECT pa, pb FROM keyed WHERE NOT unique_key");
  }

  long count(Kind kind) {
    return Long.parseLong(
        engine.scalar("SELECT count(*) FROM pairs WHERE " + KIND + " = " + rank(kind)));
  }

  long repeatedKeys() {
    return Long.parseLong(engine.scalar("SELECT count(*) FROM repeated"));
  }

  /**
   * The pairs in the order of their kinds, each as the earlier row's columns and then the later
   * one's.
   */
  StoredRows store() {
    List<Field> before = earlier.columns();
    List<Field> after = later.columns();
    create(
        "halves",
        "SELECT pa, pb, " + names(before) + " FROM pairs LEFT JOIN a ON p = pa",
        "a",
        "pairs",
        "keyed");
    create(
        "wholes",
        "SELECT halves.*, " + names(after) + " FROM halves LEFT JOIN b ON p = pb",
        "b",
        "halves");
    List<Field> columns = Stream.concat(before.stream(), after.stream()).toList();
    StoredRows stored =
        StoredRows.of(
            engine,
            "SELECT " + names(columns) + " FROM wholes ORDER BY " + KIND + ", pb, pa",
            new Schema(columns, Set.of()));
    engine.execute("DROP TABLE wholes");
    return stored;
  }

  /** What a row of {@link #store} stands for. */
  RowChange change(Kind kind, List<@Nullable Object> pair) {
    int middle = earlier.columns().size();
    return new RowChange(
        kind == Kind.ADDED ? null : earlier.unpack(pair.subList(0, middle)),
        kind == Kind.REMOVED ? null : later.unpack(pair.subList(middle, pair.size())));
  }

  private void create(String table, String select, String... usedUp) {
    engine.execute("CREATE TABLE " + table + " AS " + select);
    Arrays.stream(usedUp).forEach(old -> engine.execute("DROP TABLE " + old));
  }

  private void load(String side, List<FileSplit> splits, Schema schema, boolean isBefore) {
    PackedRow packed = isBefore ? earlier : later;
    List<Field> columns = new ArrayList<>(packed.columns());
    Stream.of("f1", "f2", "k1", "k2", "p")
        .forEach(name -> columns.add(Field.of(-1, name, DataType.Simple.LONG)));
    Digest ofRow = new Digest(shared);
    Digest ofKey = new Digest(key);
    AtomicLong position = new AtomicLong();
    engine.register(
        side + "_rows",
        columns,
        Scanner.rows(splits, schema.columns(), 0, progress)
            .map(
                row -> {
                  List<@Nullable Object> wider = new ArrayList<>(packed.pack(row));
                  wider.addAll(halves(ofRow.of(row, isBefore)));
                  wider.addAll(
                      key.isEmpty()
                          ? Collections.nCopies(2, null)
                          : halves(ofKey.of(row, isBefore)));
                  wider.add(position.getAndIncrement());
                  return wider;
                }));
    create(side, "FROM " + side + "_rows");
  }

  private static List<Long> halves(byte[] digest) {
    ByteBuffer bytes = ByteBuffer.wrap(digest);
    return List.of(bytes.getLong(), bytes.getLong());
  }

  private static String names(List<Field> columns) {
    return columns.stream().map(Field::name).collect(joining(", "));
  }

  private static int rank(Kind kind) {
    return List.of(Kind.values()).indexOf(kind);
  }
}
