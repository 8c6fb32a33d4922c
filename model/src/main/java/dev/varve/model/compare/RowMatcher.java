package dev.varve.model.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.Progress;
import dev.varve.model.compare.RowChange.Kind;
import dev.varve.model.engine.Engine;
import dev.varve.model.rows.StoredRows;
import dev.varve.model.table.DataType;
import dev.varve.model.table.Field;
import dev.varve.model.table.FileSplit;
import dev.varve.model.table.Scans;
import dev.varve.model.table.Schema;
import dev.varve.model.table.StateToken;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Has DuckDB pair the rows of two versions. It sees only digests of the shared columns and of the
 * key, so what counts as equal is decided in one place, {@link SharedType}.
 */
final class RowMatcher {
  private static final DataType BINARY = new DataType.Simple("binary", DataType.Kind.BINARY);
  private static final DataType LONG = new DataType.Simple("long", DataType.Kind.LONG);

  private final Engine engine;
  private final DiffPlan plan;
  private final List<SharedColumn> shared;
  private final List<SharedColumn> key;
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
    this.progress = progress;
  }

  /** Fills the table "pairs" with a kind and the row's position on each side that has it. */
  void match() {
    load("a", plan.onlyBefore(), plan.before().schema(), true);
    load("b", plan.onlyAfter(), plan.after().schema(), false);
    engine.execute(unmatched("a", "b"));
    engine.execute(unmatched("b", "a"));
    engine.execute(
        "CREATE TABLE repeated AS SELECT k FROM a WHERE k IS NOT NULL GROUP BY k HAVING count(*) >"
            + " 1 UNION SELECT k FROM b WHERE k IS NOT NULL GROUP BY k HAVING count(*) > 1");
    engine.execute(
        "CREATE TABLE changed AS SELECT x.p AS pa, y.p AS pb FROM only_a x JOIN only_b y ON x.k ="
            + " y.k ANTI JOIN repeated r ON r.k = x.k");
    engine.execute(
        "CREATE TABLE pairs AS SELECT "
            + rank(Kind.CHANGED)
            + " AS kind, pa, pb FROM changed"
            + " UNION ALL SELECT "
            + rank(Kind.REMOVED)
            + ", p, NULL FROM only_a ANTI JOIN changed ON p = pa"
            + " UNION ALL SELECT "
            + rank(Kind.ADDED)
            + ", NULL, p FROM only_b ANTI JOIN changed ON p = pb");
  }

  long count(Kind kind) {
    return Long.parseLong(engine.scalar("SELECT count(*) FROM pairs WHERE kind = " + rank(kind)));
  }

  long repeatedKeys() {
    return Long.parseLong(engine.scalar("SELECT count(*) FROM repeated"));
  }

  /**
   * The pairs in the order of their kinds, each as the earlier row's columns and then the later
   * one's.
   */
  StoredRows store() {
    List<Field> columns = new ArrayList<>();
    List<String> selected = new ArrayList<>();
    Map.of("a", plan.before(), "b", plan.after()).entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            side -> {
              List<Field> own = side.getValue().schema().columns();
              for (int i = 0; i < own.size(); i++) {
                selected.add(side.getKey() + ".c" + i + " AS " + side.getKey() + i);
                columns.add(Field.of(columns.size(), side.getKey() + i, own.get(i).type()));
              }
            });
    StoredRows stored =
        StoredRows.of(
            engine,
            "SELECT "
                + String.join(", ", selected)
                + " FROM pairs LEFT JOIN a ON a.p = pa LEFT JOIN b ON b.p = pb ORDER BY kind, pb,"
                + " pa",
            new Schema(columns, Set.of()));
    List.of("a", "b", "only_a", "only_b").forEach(table -> engine.execute("DROP TABLE " + table));
    return stored;
  }

  private static int rank(Kind kind) {
    return List.of(Kind.values()).indexOf(kind);
  }

  /** Of n equal rows here and m on the other side, the last n − m. */
  private static String unmatched(String side, String other) {
    return "CREATE TABLE only_"
        + side
        + " AS SELECT k, p FROM (SELECT k, f, p, row_number() OVER (PARTITION BY f ORDER BY p) AS n"
        + " FROM "
        + side
        + ")"
        + " LEFT JOIN (SELECT f, count(*) AS m FROM "
        + other
        + " GROUP BY f) USING (f) WHERE n > coalesce(m, 0)";
  }

  private void load(String side, List<FileSplit> splits, Schema schema, boolean isBefore) {
    List<Field> columns = new ArrayList<>();
    schema
        .columns()
        .forEach(
            column -> columns.add(Field.of(columns.size(), "c" + columns.size(), column.type())));
    columns.addAll(
        List.of(Field.of(-1, "f", BINARY), Field.of(-2, "k", BINARY), Field.of(-3, "p", LONG)));
    MessageDigest sha = StateToken.sha256();
    AtomicLong position = new AtomicLong();
    engine.register(
        side + "_rows",
        columns,
        Scans.open(splits, schema.columns(), 0, progress)
            .map(
                row -> {
                  List<@Nullable Object> wider = new ArrayList<>(row);
                  wider.add(
                      sha.digest(SharedColumn.canonical(shared, row, isBefore).getBytes(UTF_8)));
                  wider.add(
                      key.isEmpty()
                          ? null
                          : sha.digest(SharedColumn.canonical(key, row, isBefore).getBytes(UTF_8)));
                  wider.add(position.getAndIncrement());
                  return wider;
                }));
    engine.execute("CREATE TABLE " + side + " AS FROM " + side + "_rows");
  }
}
