package dev.varve.model.rows;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.direct.DirectScan;
import dev.varve.model.engine.Engine;
import dev.varve.model.table.Count;
import dev.varve.model.table.Field;
import dev.varve.model.table.Relation;
import dev.varve.model.table.Scans;
import dev.varve.model.table.Schema;
import dev.varve.model.table.Split;
import dev.varve.model.values.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A filter or a sort that DuckDB runs on the files themselves. */
final class DirectQuery {
  private static final Logger LOG = LoggerFactory.getLogger(DirectQuery.class);

  private final DirectScan scan;
  private final List<? extends Split> splits;
  private final Query query;
  private final Map<Integer, String> quoted;

  private DirectQuery(
      DirectScan scan, List<? extends Split> splits, Query query, Map<Integer, String> quoted) {
    this.scan = scan;
    this.splits = splits;
    this.query = query;
    this.quoted = quoted;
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
        .map(
            scan ->
                new DirectQuery(
                    scan,
                    splits,
                    query,
                    named.stream().collect(toMap(Field::id, column -> Sql.name(column.name())))));
  }

  Schema schema() {
    return new Schema(query.columns(), Set.of());
  }

  /**
   * A filter stops as soon as it has a page. A sort reads everything anyway, so it may as well keep
   * more.
   */
  long firstRows() {
    return isOrderFree() ? Pager.PAGE_ROWS : 3 * Pager.PAGE_ROWS;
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
    String order =
        isOrderFree()
            ? ""
            : " ORDER BY " + query.orderBy(quoted) + DirectScan.SPLIT + ", " + DirectScan.PLACE;
    Engine engine = Engine.start(query.zone(), scan.folders(), progress);
    try {
      scan.createView(engine, "t");
      return StoredRows.of(
          engine,
          "SELECT "
              + query.columns().stream()
                  .map(column -> quoted.get(column.id()))
                  .collect(joining(", "))
              + from()
              + order
              + (rows == Rows.NO_LIMIT ? "" : " LIMIT " + rows),
          schema());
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
      return Long.parseLong(engine.scalar("SELECT count(*)" + from()));
    }
  }

  private String from() {
    return " FROM t" + (query.filter() == null ? "" : " WHERE " + query.filter().sql());
  }

  private boolean isOrderFree() {
    return query.sort().isEmpty() && scan.keepsOrder();
  }
}
