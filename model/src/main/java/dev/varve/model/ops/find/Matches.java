package dev.varve.model.ops.find;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.scan.Scan;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** How many rows meet a condition. */
public final class Matches extends Measure {
  private static final List<Field> COUNT =
      List.of(Field.of(0, "split", DataType.Simple.INT), Field.of(1, "rows", DataType.Simple.LONG));

  private final Filter filter;
  private final ZoneId zone;
  private final SplitTotals<Long> totals = new SplitTotals<>(0L, Long::sum);

  public Matches(Filter filter, ZoneId zone) {
    this.filter = filter;
    this.zone = zone;
  }

  /** Reads the condition under the branch's current schema, or else the newest that it fits. */
  public static Filter parse(String text, Table table, String branch) {
    List<Schema> schemas =
        new ArrayList<>(
            Trace.snapshotsOf(table.history(), branch).stream().map(Snapshot::schema).toList());
    schemas.add(table.currentSchema(branch));
    Collections.reverse(schemas);
    VarveException first = null;
    for (Schema schema : new LinkedHashSet<>(schemas)) {
      try {
        return Filter.parse(text, schema);
      } catch (QueryException unfit) {
        first = requireNonNullElse(first, unfit);
      }
    }
    throw requireNonNull(first);
  }

  @Override
  Map<SnapshotId, Reading> read(List<Step> steps, Progress progress) {
    Map<SnapshotId, Reading> readings = new HashMap<>();
    Step.bySchema(steps)
        .forEach(
            (schema, alike) -> {
              List<String> missing = filter.missingFrom(schema);
              if (!missing.isEmpty()) {
                alike.forEach(
                    step ->
                        readings.put(
                            step.id(), Reading.missing("no column " + String.join(", ", missing))));
                return;
              }
              totals
                  .of(
                      alike,
                      schema.columns(filter.columnIds()),
                      splits -> count(splits, schema, progress))
                  .forEach(
                      (id, total) ->
                          readings.put(id, total.toReading(rows -> Reading.of(rows, false))));
            });
    return readings;
  }

  private List<Long> count(List<FileSplit> splits, Schema schema, Progress progress) {
    Filter local = filter.under(schema);
    List<Field> columns = schema.columns(local.columnIds());
    List<FileSplit> candidates = local.condition(schema, zone, progress).prune(splits);
    IdentityHashMap<FileSplit, Long> counts = new IdentityHashMap<>();
    Scanner.over(candidates, progress)
        .in(zone)
        .run(
            scanner -> {
              scanner.bind(
                  "t",
                  candidates,
                  ScanRequest.of(columns).withRowIds(),
                  Sql.names(schema, columns));
              return scanner
                  .engine()
                  .query(
                      "SELECT "
                          + Scan.SPLIT
                          + ", count(*) FROM t WHERE "
                          + local.sql()
                          + " GROUP BY 1",
                      COUNT);
            })
        .forEach(
            row ->
                counts.put(
                    candidates.get((Integer) requireNonNull(row.get(0))),
                    (Long) requireNonNull(row.get(1))));
    return splits.stream().map(split -> counts.getOrDefault(split, 0L)).toList();
  }
}
