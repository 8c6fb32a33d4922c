package dev.varve.model.query.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.scan.DirectScan;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A filter or a sort that DuckDB runs on the files themselves. */
final class DirectQuery {
  private static final Logger LOG = LoggerFactory.getLogger(DirectQuery.class);
  private static final int MOST_CANDIDATES = 50_000;
  private static final int SPARE_CANDIDATES = 16;
  private static final List<Field> CANDIDATE =
      Stream.of("rowid", "split", "place")
          .map(name -> Field.of(0, name, DataType.Simple.LONG))
          .toList();

  private final DirectScan scan;
  private final List<? extends Split> splits;
  private final Query query;
  private final Map<Integer, String> quoted;

  /** Their order is not that of a comparison, where a null lies inside. */
  private final Set<Integer> nested;

  private DirectQuery(
      DirectScan scan, List<? extends Split> splits, Query query, List<Field> named) {
    this.scan = scan;
    this.splits = splits;
    this.query = query;
    this.quoted = named.stream().collect(toMap(Field::id, column -> Sql.name(column.name())));
    this.nested =
        named.stream()
            .filter(column -> !column.type().children().isEmpty())
            .map(Field::id)
            .collect(toSet());
  }

  static Optional<DirectQuery> of(Relation relation, Query query, Progress progress) {
    Set<Integer> needed = query.neededIds();
    List<Field> read =
        relation.schema().columns().stream()
            .filter(column -> needed.contains(column.id()))
            .toList();
    List<Field> named =
        Sql.renamed(relation.schema().columns()).stream()
            .filter(column -> needed.contains(column.id()))
            .toList();
    List<? extends Split> splits = relation.splits();
    return DirectScan.of(splits, read, named.stream().map(Field::name).toList(), progress)
        .map(scan -> new DirectQuery(scan, splits, query, named));
  }

  Schema schema() {
    return new Schema(query.columns(), Set.of());
  }

  /** Empty if it fails. The format's reader then gives the rows, or names the damage. */
  Optional<StoredRows> tryFirst(long rows, Progress progress) {
    try {
      return Optional.of(first(rows, progress));
    } catch (VarveException e) {
      LOG.warn("DuckDB cannot run a query on the files themselves", e);
      return Optional.empty();
    }
  }

  StoredRows first(long rows, Progress progress) {
    Engine engine = query.startEngine(scan.folders(), progress);
    try {
      return StoredRows.of(
          engine, amongCandidates(engine, rows).orElseGet(() -> amongAll(engine, rows)), schema());
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /** Where it takes no query to know. */
  Optional<Count> knownSize() {
    return Optional.of(Scans.estimate(splits))
        .filter(size -> size.exact() && query.filter() == null);
  }

  long count(Progress progress) {
    try (Engine engine = Engine.start(query.zone(), scan.folders(), progress)) {
      scan.createView(engine, "t");
      return Long.parseLong(engine.scalar("SELECT count(*) FROM t" + where()));
    }
  }

  private String amongAll(Engine engine, long rows) {
    scan.createView(engine, "t");
    return "SELECT "
        + columns()
        + " FROM t"
        + where()
        + order(scan.deletedShare() > 0)
        + (rows == Rows.NO_LIMIT ? "" : " LIMIT " + rows);
  }

  /**
   * Takes a few more rows than are wanted from the bare files, and then drops the deleted ones. The
   * join that drops them first would keep a filter from stopping early. Empty if too few are left.
   */
  private Optional<String> amongCandidates(Engine engine, long rows) {
    double share = scan.deletedShare();
    double wanted = share == 0 ? rows : rows * (1 + 3 * share) + SPARE_CANDIDATES;
    if (wanted < 1 || wanted > MOST_CANDIDATES) {
      return Optional.empty();
    }
    int taken = (int) wanted;
    engine.execute("CREATE VIEW files AS FROM " + scan.withDeleted());
    String bound = bound(engine, taken);
    String names = StoredRows.plainNames(query.columns().size());
    engine.execute(
        "CREATE TABLE candidates (split, place, "
            + names
            + ") AS SELECT "
            + DirectScan.SPLIT
            + "::BIGINT, "
            + DirectScan.PLACE
            + "::BIGINT, "
            + columns()
            + " FROM files"
            + where()
            + bound
            + order(false)
            + " LIMIT "
            + taken);
    List<List<@Nullable Object>> found =
        engine.query("SELECT rowid, split, place FROM candidates", CANDIDATE);
    List<Integer> deleted =
        found.stream()
            .filter(row -> scan.isDeleted(number(row, 1), number(row, 2)))
            .map(row -> number(row, 0))
            .toList();
    boolean areAll = found.size() < taken && bound.isEmpty();
    return !areAll && found.size() - deleted.size() < rows
        ? Optional.empty()
        : Optional.of(
            "SELECT "
                + names
                + " FROM candidates WHERE rowid NOT IN ("
                + Stream.concat(Stream.of(-1), deleted.stream())
                    .map(String::valueOf)
                    .collect(joining(", "))
                + ") ORDER BY rowid LIMIT "
                + rows);
  }

  /**
   * A condition that the top of a sort meets, found by reading its first key alone. With it DuckDB
   * decodes the other columns only where such a row lies. Empty text if there is none.
   */
  private String bound(Engine engine, int rows) {
    if (query.sort().isEmpty() || nested.contains(query.sort().get(0).fieldId())) {
      return "";
    }
    SortKey key = query.sort().get(0);
    String name = quoted.get(key.fieldId());
    engine.execute(
        "SET VARIABLE bound = (SELECT "
            + name
            + " FROM files"
            + where()
            + " ORDER BY 1"
            + (key.descending() ? " DESC" : "")
            + " NULLS LAST LIMIT 1 OFFSET "
            + (rows - 1)
            + ")");
    return Boolean.parseBoolean(engine.scalar("SELECT getvariable('bound') IS NULL"))
        ? ""
        : " AND " + name + (key.descending() ? " >= " : " <= ") + "getvariable('bound')";
  }

  private String columns() {
    return query.columns().stream().map(column -> quoted.get(column.id())).collect(joining(", "));
  }

  private String where() {
    return " WHERE " + (query.filter() == null ? "true" : query.filter().sql());
  }

  private String order(boolean storedOrderIsLost) {
    return query.sort().isEmpty() && !storedOrderIsLost
        ? ""
        : " ORDER BY " + query.orderBy(quoted) + DirectScan.SPLIT + ", " + DirectScan.PLACE;
  }

  private static int number(List<@Nullable Object> row, int column) {
    return ((Long) requireNonNull(row.get(column))).intValue();
  }
}
