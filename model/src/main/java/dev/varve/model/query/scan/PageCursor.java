package dev.varve.model.query.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Limits;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.ColumnSource;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.net.RemoteException;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.LocalCopy;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads some rows of one file. It begins with a page or two, and takes more at a time the longer it
 * is read.
 */
final class PageCursor implements RowCursor {
  private static final Logger LOG = LoggerFactory.getLogger(PageCursor.class);
  private static final int FIRST_ROWS = 512;
  private static final int GROWTH = 8;
  private static final int MOST_CELLS = 1_000_000;
  private static final int MOST_STORED_BYTES = 8 << 20;
  private static final int MOST_LISTED = 20_000;
  private static final int MOST_BYTES_CACHED = 48 << 20;
  private static final int BYTES_A_CELL = 48;
  private static final Field POSITION = Field.of(-1, "position", DataType.Simple.LONG);

  private record Chunk(List<List<@Nullable Object>> rows, long bytes) {}

  /** Most files are in many snapshots, so a step along the timeline usually finds its page here. */
  private static final Cache<List<Object>, Chunk> FIRST_CHUNKS =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES_CACHED)
          .weigher(
              (List<Object> key, Chunk chunk) -> (int) Math.min(Integer.MAX_VALUE, chunk.bytes()))
          .executor(Runnable::run)
          .build();

  private final ParquetRead file;
  private final List<Field> stored = new ArrayList<>();
  private final String select;
  private final LongFunction<RowCursor> library;
  private final Progress progress;
  private final long size;
  private final long room;
  private Iterator<List<@Nullable Object>> chunk = Collections.emptyIterator();
  private @Nullable RowCursor fallback;
  private long fetched;
  private long chunkRows = FIRST_ROWS;

  /**
   * @param library opens the same columns with the format's reader, after so many rows
   */
  PageCursor(
      ParquetRead file,
      List<Field> columns,
      long skip,
      LongFunction<RowCursor> library,
      Progress progress) {
    this.file = file;
    this.library = library;
    this.progress = progress;
    this.fetched = skip;
    this.size = file.rows();
    StringBuilder expressions = new StringBuilder("SELECT ");
    for (int i = 0; i < columns.size(); i++) {
      if (file.sources().get(i) instanceof ColumnSource.Stored source) {
        expressions
            .append(StoredType.expression(columns.get(i).type(), source).orElseThrow())
            .append(", ");
        stored.add(columns.get(i));
      }
    }
    stored.add(POSITION);
    this.select = expressions + "file_row_number FROM ";
    long bytesARow = 1 + file.footer().bytes() / Math.max(1, file.footer().rows());
    this.room = Math.max(1, Math.min(MOST_CELLS / stored.size(), MOST_STORED_BYTES / bytesARow));
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    if (fallback == null && !chunk.hasNext() && fetched < size) {
      try {
        fetch();
      } catch (VarveException e) {
        RemoteException.rethrowIfBehind(e);
        LOG.warn("DuckDB cannot read {}, so its format's reader does", file.path(), e);
        fallback = library.apply(fetched);
      }
    }
    return fallback != null
        ? fallback.next()
        : chunk.hasNext() ? withConstants(chunk.next()) : null;
  }

  @Override
  public void close() {
    if (fallback != null) {
      fallback.close();
    }
  }

  private void fetch() {
    RoaringBitmap positions = positionsOf(Math.min(room, chunkRows));
    if (isSparse(positions)) {
      positions = positionsOf(Math.min(room, MOST_LISTED));
    }
    RoaringBitmap wanted = positions;
    String where =
        " WHERE file_row_number BETWEEN "
            + wanted.first()
            + " AND "
            + wanted.last()
            + (isSparse(wanted)
                ? wanted.stream()
                    .mapToObj(String::valueOf)
                    .collect(joining(", ", " AND file_row_number IN (", ")"))
                : "");
    List<Object> key = List.of(select, file.path(), Folders.stamp(file.path()), where);
    Chunk read = FIRST_CHUNKS.getIfPresent(key);
    if (read == null) {
      read = query(wanted, where);
      if (chunkRows == FIRST_ROWS) {
        FIRST_CHUNKS.put(key, read);
      }
    }
    List<List<@Nullable Object>> rows =
        read.rows().stream()
            .filter(row -> wanted.contains(positionOf(row)))
            .sorted(Comparator.comparingInt(PageCursor::positionOf))
            .toList();
    if (rows.size() != wanted.getCardinality()) {
      throw new VarveException(
          "It gave " + rows.size() + " rows for " + wanted.getCardinality() + ".", "");
    }
    chunk = rows.iterator();
    fetched += rows.size();
    chunkRows = Math.min(MOST_CELLS, chunkRows * GROWTH);
  }

  /** Of the next so many rows. */
  private RoaringBitmap positionsOf(long rows) {
    return RoaringBitmap.andNot(
        RoaringBitmap.bitmapOfRange(
            file.positionOf(fetched), file.positionOf(Math.min(size, fetched + rows) - 1) + 1L),
        file.skipped());
  }

  private static boolean isSparse(RoaringBitmap positions) {
    return positions.last() - positions.first() >= 2 * positions.getLongCardinality();
  }

  private Chunk query(RoaringBitmap positions, String where) {
    try (LocalCopy copy =
            file.localCopy(positions.first(), positions.last())
                .orElseThrow(() -> new VarveException("It has no local copy.", ""));
        Engine engine = Engine.forPages(progress)) {
      List<List<@Nullable Object>> rows =
          engine.query(select + ParquetRead.scanOf(Stream.of(copy.path())) + where, stored);
      return new Chunk(
          rows,
          rows.stream()
              .mapToLong(row -> (long) BYTES_A_CELL * row.size() + Limits.size(row))
              .sum());
    }
  }

  private static int positionOf(List<@Nullable Object> row) {
    return ((Long) requireNonNull(row.get(row.size() - 1))).intValue();
  }

  private List<@Nullable Object> withConstants(List<@Nullable Object> read) {
    List<@Nullable Object> row = new ArrayList<>(file.sources().size());
    Iterator<@Nullable Object> values = read.iterator();
    for (ColumnSource source : file.sources()) {
      row.add(source instanceof ColumnSource.Constant constant ? constant.value() : values.next());
    }
    return row;
  }
}
