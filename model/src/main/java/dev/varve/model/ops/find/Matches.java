package dev.varve.model.ops.find;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How many rows meet a condition. */
public final class Matches implements Measure {
  private static final String SPLIT = "varve split 7f3a";

  private final Filter filter;
  private final Engine engine;
  private final Map<List<String>, Long> counts = new HashMap<>();
  private int streams;

  public Matches(Filter filter, ZoneId zone, Progress progress) {
    this.filter = filter;
    this.engine = Engine.start(zone, progress);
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
  public Reading read(Version version, Progress progress) {
    List<String> missing = filter.missingFrom(version.schema());
    if (!missing.isEmpty()) {
      return Reading.missing("no column " + String.join(", ", missing));
    }
    Filter local = filter.under(version.schema());
    List<Field> columns =
        version.schema().columns().stream()
            .filter(column -> local.columnIds().contains(column.id()))
            .toList();
    // The same file can match differently once its column has another type.
    String types =
        columns.stream().map(column -> column.id() + column.type().name()).collect(joining(","));
    Function<FileSplit, List<String>> key = split -> List.of(split.identity(), types);
    List<FileSplit> fresh =
        version.splits().stream().filter(split -> !counts.containsKey(key.apply(split))).toList();
    long[] found = count(fresh, columns, version.schema(), local, progress);
    IntStream.range(0, found.length).forEach(i -> counts.put(key.apply(fresh.get(i)), found[i]));
    return Reading.of(
        version.splits().stream()
            .mapToLong(split -> counts.getOrDefault(key.apply(split), 0L))
            .sum(),
        false);
  }

  @Override
  public void close() {
    engine.close();
  }

  private long[] count(
      List<FileSplit> splits, List<Field> columns, Schema schema, Filter local, Progress progress) {
    long[] found = new long[splits.size()];
    if (splits.isEmpty()) {
      return found;
    }
    List<Field> streamed =
        new ArrayList<>(
            Sql.renamed(schema.columns()).stream()
                .filter(column -> local.columnIds().contains(column.id()))
                .toList());
    streamed.add(Field.of(-1, SPLIT, DataType.Simple.INT));
    List<Split> tagged =
        IntStream.range(0, splits.size())
            .mapToObj(
                i ->
                    Split.of(
                        0,
                        (wanted, skip) ->
                            splits
                                .get(i)
                                .open(columns, 0, progress)
                                .map(row -> Stream.concat(row.stream(), Stream.of(i)).toList())))
            .toList();
    String stream = "rows" + streams++;
    engine.register(stream, streamed, Scans.open(tagged, columns, 0, progress));
    try {
      engine
          .query(
              "SELECT "
                  + Sql.name(SPLIT)
                  + ", count(*) FROM "
                  + stream
                  + " t WHERE "
                  + local.sql()
                  + " GROUP BY 1",
              List.of(
                  Field.of(0, "split", DataType.Simple.INT),
                  Field.of(1, "rows", DataType.Simple.LONG)))
          .forEach(
              row ->
                  found[(Integer) requireNonNull(row.get(0))] = (Long) requireNonNull(row.get(1)));
    } finally {
      engine.releaseInputs();
    }
    return found;
  }
}
