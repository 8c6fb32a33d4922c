package dev.varve.model.ops.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.scan.DirectScan;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import dev.varve.model.types.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes the rows that plainly cancel out of a diff before any is read into Java, as when a commit
 * rewrote a file to change a few. What is left is compared as ever, so this only has to keep every
 * row that can matter.
 */
final class Narrowing {
  private static final Logger LOG = LoggerFactory.getLogger(Narrowing.class);

  /** Below this, starting another engine costs more than it saves. */
  static final long FEWEST_ROWS = 20_000;

  private static final long MOST_ROWS_KEPT = 500_000;
  private static final List<Field> CODE = List.of(Field.of(0, "code", DataType.Simple.LONG));
  private static final int PLACE_BITS = 32;

  private final DiffPlan plan;
  private final List<SharedColumn> shared;
  private final List<String> names;
  private final List<String> key;

  private Narrowing(DiffPlan plan, Set<Integer> keyIds) {
    this.plan = plan;
    this.shared = SharedColumn.between(plan.before().schema(), plan.after().schema());
    this.names = IntStream.range(0, shared.size()).mapToObj(i -> "varve " + i).toList();
    this.key =
        IntStream.range(0, shared.size())
            .filter(i -> keyIds.contains(shared.get(i).field().id()))
            .mapToObj(names::get)
            .map(Sql::name)
            .toList();
  }

  /** The same plan, if it cannot be narrowed. */
  static DiffPlan of(DiffPlan plan, Set<Integer> key, Progress progress) {
    try {
      return Math.min(
                  Scans.estimate(plan.onlyBefore()).value(),
                  Scans.estimate(plan.onlyAfter()).value())
              < FEWEST_ROWS
          ? plan
          : new Narrowing(plan, key).narrow(progress).orElse(plan);
    } catch (VarveException e) {
      LOG.warn("Cannot narrow a diff", e);
      return plan;
    }
  }

  private Optional<DiffPlan> narrow(Progress progress) {
    Optional<DirectScan> before =
        scan(plan.onlyBefore(), plan.before().schema(), SharedColumn::indexBefore, progress);
    Optional<DirectScan> after =
        scan(plan.onlyAfter(), plan.after().schema(), SharedColumn::indexAfter, progress);
    if (shared.isEmpty()
        || !shared.stream().allMatch(Narrowing::comparesAlike)
        || before.isEmpty()
        || after.isEmpty()) {
      return Optional.empty();
    }
    try (Engine engine =
        Engine.start(
            Times.UTC, Stream.concat(before.get().folders(), after.get().folders()), progress)) {
      before.get().createView(engine, "a");
      after.get().createView(engine, "b");
      return codes(engine)
          .map(
              codes ->
                  new DiffPlan(
                      plan.before(),
                      plan.after(),
                      picks(
                          codes.stream().filter(code -> code < 0).map(code -> ~code),
                          before.get(),
                          plan.onlyBefore()),
                      picks(
                          codes.stream().filter(code -> code >= 0),
                          after.get(),
                          plan.onlyAfter())));
    }
  }

  /** A row's code is its split and place, with all bits flipped on the earlier side. */
  private Optional<List<Long>> codes(Engine engine) {
    String code =
        "((" + DirectScan.SPLIT + "::BIGINT << " + PLACE_BITS + ") + " + DirectScan.PLACE + ")";
    engine.execute(
        "CREATE VIEW sides AS SELECT *, ~"
            + code
            + " AS code FROM a UNION ALL SELECT *, "
            + code
            + " FROM b");
    // SQL takes -0.0 for 0.0, and a diff does not.
    String values =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    Sql.name(names.get(i))
                        + (shared.get(i).field().type().isFloating()
                            ? ", signbit(" + Sql.name(names.get(i)) + ")"
                            : ""))
            .collect(joining(", "));
    engine.execute(
        "CREATE TABLE lone AS SELECT min(code) AS low, max(code) AS high, count(*) AS n"
            + key.stream().map(name -> ", " + name).collect(joining())
            + " FROM sides GROUP BY "
            + values
            + " HAVING count(*) <> 2 * count_if(code < 0) LIMIT "
            + MOST_ROWS_KEPT);
    if (engine
        .scalar("SELECT count(*) = " + MOST_ROWS_KEPT + " OR coalesce(max(n), 0) > 2 FROM lone")
        .equals("true")) {
      return Optional.empty();
    }
    // Rows that cancel still show that a key is repeated.
    String kept =
        key.isEmpty()
            ? "SELECT low FROM lone UNION SELECT high FROM lone"
            : "SELECT code FROM sides SEMI JOIN lone ON "
                + key.stream()
                    .map(name -> "sides." + name + " IS NOT DISTINCT FROM lone." + name)
                    .collect(joining(" AND "));
    List<Long> codes =
        engine.query(kept + " LIMIT " + MOST_ROWS_KEPT, CODE).stream()
            .map(row -> (Long) requireNonNull(row.get(0)))
            .toList();
    return Optional.of(codes).filter(found -> found.size() < MOST_ROWS_KEPT);
  }

  private Optional<DirectScan> scan(
      List<FileSplit> splits, Schema schema, ToIntFunction<SharedColumn> index, Progress progress) {
    return DirectScan.of(
        splits,
        shared.stream().map(column -> schema.columns().get(index.applyAsInt(column))).toList(),
        names,
        progress);
  }

  private static List<FileSplit> picks(
      Stream<Long> codes, DirectScan scan, List<FileSplit> splits) {
    Map<Integer, RoaringBitmap> bySplit = new TreeMap<>();
    codes.forEach(
        code -> {
          int split = (int) (code >> PLACE_BITS);
          bySplit
              .computeIfAbsent(split, unused -> new RoaringBitmap())
              .add(scan.rowAt(split, code.intValue()));
        });
    return bySplit.entrySet().stream()
        .<FileSplit>map(rows -> new RowSelection(splits.get(rows.getKey()), rows.getValue()))
        .toList();
  }

  /** Whether values that DuckDB finds equal are sure to be equal for {@link SharedType}. */
  private static boolean comparesAlike(SharedColumn column) {
    DataType type = column.type().after();
    return column.type().before().equals(type)
        && (type.children().isEmpty() || type.withInner().noneMatch(DataType::isFloating));
  }
}
