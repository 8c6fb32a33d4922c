package dev.varve.model.query.scan;

import static java.util.Objects.requireNonNull;

import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Fetches the {@link Scan#ROW_ID}s that a query gives, however many, as bitmaps. */
public final class RowIds {
  private static final List<Field> FIELDS =
      List.of(
          Field.of(-1, "split", DataType.Simple.INT),
          Field.of(-1, "position", DataType.Simple.LONG));
  private static final int CHUNK_ROWS = 200_000;

  private RowIds() {}

  /** In a split that is not read from its file, a row's position is its number. */
  public static SortedMap<Integer, RoaringBitmap> bySplit(Engine engine, String select) {
    engine.execute("CREATE OR REPLACE TABLE varve_row_ids (s, p) AS " + select);
    long size = Long.parseLong(engine.scalar("SELECT count(*) FROM varve_row_ids"));
    SortedMap<Integer, RoaringBitmap> bySplit = new TreeMap<>();
    for (long start = 0; start < size; start += CHUNK_ROWS) {
      for (List<@Nullable Object> id :
          engine.query(
              "SELECT s::INT, p::BIGINT FROM varve_row_ids WHERE rowid >= "
                  + start
                  + " AND rowid < "
                  + (start + CHUNK_ROWS),
              FIELDS)) {
        bySplit
            .computeIfAbsent((Integer) id.get(0), split -> new RoaringBitmap())
            .add(Math.toIntExact((Long) requireNonNull(id.get(1))));
      }
    }
    return bySplit;
  }
}
