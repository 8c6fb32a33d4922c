package dev.varve.model.ops.repair;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Lets DuckDB choose rows: each goes in with its split (s) and its place there (p), and only those
 * come back.
 */
final class Places {
  private static final List<Field> PLACE =
      List.of(
          Field.of(-1, "varve split", DataType.Simple.INT),
          Field.of(-1, "varve place", DataType.Simple.INT));
  static final String COLUMNS = "\"varve split\" AS s, \"varve place\" AS p";
  private static final int CHUNK_ROWS = 200_000;

  private Places() {}

  /**
   * Registers a table that can be scanned once. {@link #COLUMNS} selects its places.
   *
   * @param given the columns that {@code toGiven} makes of those that are read
   */
  static void register(
      Engine engine,
      String name,
      List<? extends Split> splits,
      List<Field> read,
      List<Field> given,
      UnaryOperator<List<@Nullable Object>> toGiven,
      Progress progress) {
    List<Split> placed = new ArrayList<>();
    for (Split split : splits) {
      int index = placed.size();
      // Read from the start only, so its size is never asked for.
      placed.add(
          Split.of(
              0,
              (unused, skip) -> {
                AtomicInteger place = new AtomicInteger();
                return split
                    .open(read, 0, progress)
                    .map(
                        row -> {
                          List<@Nullable Object> values = new ArrayList<>(toGiven.apply(row));
                          values.add(index);
                          values.add(place.getAndUpdate(Math::incrementExact));
                          return values;
                        });
              }));
    }
    List<Field> columns = Stream.concat(given.stream(), PLACE.stream()).toList();
    engine.register(name, columns, Scans.open(placed, columns, 0, progress));
  }

  /** The rows whose places a query gives as s and p. */
  static List<RowSelection> pick(Engine engine, String select, List<? extends FileSplit> splits) {
    engine.execute("CREATE OR REPLACE TABLE places AS " + select);
    long size = Long.parseLong(engine.scalar("SELECT count(*) FROM places"));
    Map<Integer, RoaringBitmap> bySplit = new TreeMap<>();
    for (long start = 0; start < size; start += CHUNK_ROWS) {
      engine
          .query(
              "SELECT s, p FROM places WHERE rowid >= "
                  + start
                  + " AND rowid < "
                  + (start + CHUNK_ROWS),
              PLACE)
          .forEach(
              row ->
                  bySplit
                      .computeIfAbsent((Integer) row.get(0), split -> new RoaringBitmap())
                      .add((int) requireNonNull(row.get(1))));
    }
    return bySplit.entrySet().stream()
        .map(entry -> new RowSelection(splits.get(entry.getKey()), entry.getValue()))
        .toList();
  }
}
