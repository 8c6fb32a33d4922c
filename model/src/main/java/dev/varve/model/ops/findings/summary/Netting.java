package dev.varve.model.ops.findings.summary;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.scan.Scan;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import dev.varve.model.types.Sql;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out a commit's {@link NetChange} from the files that only one of its sides has. Rows are
 * told apart by a hash of 63 bits, which suits a judgement and would not suit a diff.
 */
final class Netting {
  static final int MOST_LEAVES = 120;

  private final DiffPlan plan;
  private final List<Integer> shared;
  private final Set<Integer> key;

  Netting(DiffPlan plan, Set<Integer> key) {
    this.plan = plan;
    this.shared =
        SharedColumn.between(plan.before().schema(), plan.after().schema()).stream()
            .map(column -> column.field().id())
            .toList();
    this.key = shared.containsAll(key) ? key : Set.of();
  }

  NetChange read(Progress progress) {
    if (plan.onlyBefore().isEmpty() && plan.onlyAfter().isEmpty()) {
      return NetChange.NONE;
    }
    NetChange byHash = read(false, progress);
    return Sampler.isFair(byHash.added()) && Sampler.isFair(byHash.removed())
        ? byHash
        : read(true, progress);
  }

  static String hash(List<String> values) {
    return "(hash(hash(" + String.join(", ", values) + ")) >> 1)::BIGINT";
  }

  private NetChange read(boolean byPosition, Progress progress) {
    Sample none = new Sample(0, Long.MAX_VALUE, new long[0], new long[0], List.of());
    return Scanner.over(
            Stream.concat(plan.onlyBefore().stream(), plan.onlyAfter().stream()).toList(), progress)
        .run(
            scanner -> {
              Engine engine = scanner.engine();
              Sampler removed = new Sampler(engine, leavesOf(plan.before().schema()));
              Sampler added = new Sampler(engine, leavesOf(plan.after().schema()));
              Scan before = bind(scanner, "a", plan.before().schema(), plan.onlyBefore());
              Scan after = bind(scanner, "b", plan.after().schema(), plan.onlyAfter());
              if (!rewrites()) {
                return new NetChange(
                    plan.onlyAfter().isEmpty()
                        ? none
                        : added.of("b", Scans.estimate(plan.onlyAfter()).value(), byPosition),
                    plan.onlyBefore().isEmpty()
                        ? none
                        : removed.of("a", Scans.estimate(plan.onlyBefore()).value(), byPosition),
                    0,
                    Map.of(),
                    true);
              }
              before.materialize();
              after.materialize();
              engine.execute(
                  "CREATE TABLE net AS SELECT h, sum(w)::BIGINT AS w, count(*) AS n FROM (SELECT h,"
                      + " -1 AS w FROM a UNION ALL SELECT h, 1 FROM b) GROUP BY h HAVING sum(w) <>"
                      + " 0");
              long gone = keep(engine, "a", "gone", -1);
              long come = keep(engine, "b", "come", 1);
              Pairing pairs =
                  Math.min(gone, come) == 0
                      ? Pairing.NONE
                      : Pairing.of(engine, shared, !key.isEmpty(), gone, come);
              return new NetChange(
                  come == 0 ? none : added.of("come", come, byPosition),
                  gone == 0 ? none : removed.of("gone", gone, byPosition),
                  pairs.rows(),
                  pairs.byColumn(),
                  true);
            });
  }

  private boolean rewrites() {
    return !plan.onlyBefore().isEmpty() && !plan.onlyAfter().isEmpty() && !shared.isEmpty();
  }

  /** The view has each column as c and its id, and as x and its id in the later side's type. */
  private Scan bind(Scanner scanner, String view, Schema schema, List<FileSplit> splits) {
    List<String> names = schema.columns().stream().map(column -> "c" + column.id()).toList();
    Scan scan =
        scanner.bind(view + "_rows", splits, ScanRequest.of(schema.columns()).withRowIds(), names);
    Map<Integer, DataType> later =
        plan.after().schema().columns().stream().collect(toMap(Field::id, Field::type));
    List<Field> hashed = rewrites() ? schema.columns(Set.copyOf(shared)) : schema.columns();
    List<Integer> ids = hashed.stream().map(Field::id).sorted().toList();
    scanner
        .engine()
        .execute(
            "CREATE VIEW %s AS SELECT *, %s AS h, %s AS k FROM (SELECT *%s FROM %1$s_rows)"
                .formatted(
                    view,
                    hash(ids.stream().map(Pairing::column).toList()),
                    key.isEmpty()
                        ? "NULL::BIGINT"
                        : hash(key.stream().sorted().map(Pairing::column).toList()),
                    hashed.stream()
                        .map(
                            column ->
                                ", "
                                    + as(column, later.getOrDefault(column.id(), column.type()))
                                    + " AS "
                                    + Pairing.column(column.id()))
                        .collect(joining())));
    return scan;
  }

  private static String as(Field column, DataType type) {
    String name = Sql.name("c" + column.id());
    return type.equals(column.type())
        ? name
        : "TRY_CAST(" + name + " AS " + DuckTypes.nameOf(type) + ")";
  }

  /** Makes a view of the side's rows that do not cancel, and counts them. */
  private static long keep(Engine engine, String side, String view, int sign) {
    String own = "(SELECT h, abs(w) AS w, n FROM net WHERE sign(w) = " + sign + ")";
    boolean someCopiesCancel =
        engine.scalar("SELECT count(*) > 0 FROM " + own + " WHERE n > w").equals("true");
    engine.execute(
        "CREATE VIEW "
            + view
            + " AS FROM "
            + side
            + " JOIN "
            + own
            + " USING (h)"
            + (someCopiesCancel ? " QUALIFY row_number() OVER (PARTITION BY h) <= w" : ""));
    return Long.parseLong(engine.scalar("SELECT coalesce(sum(w), 0) FROM " + own));
  }

  private static List<Leaf.Source> leavesOf(Schema schema) {
    List<String> names = Sql.names(schema.columns());
    return IntStream.range(0, names.size())
        .boxed()
        .flatMap(
            i ->
                Leaf.of(
                    schema.columns().get(i),
                    names.get(i),
                    Sql.name("c" + schema.columns().get(i).id())))
        .limit(MOST_LEAVES)
        .toList();
  }
}
