package dev.varve.model.query.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Limits;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.ColumnSource;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitGroup;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.storage.Folders;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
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
public final class DirectRows implements RowCursor {
  private static final Logger LOG = LoggerFactory.getLogger(DirectRows.class);
  private static final int FIRST_ROWS = 512;
  private static final int GROWTH = 8;
  private static final int MOST_CELLS = 1_000_000;
  private static final int MOST_STORED_BYTES = 8 << 20;
  private static final int MOST_LISTED = 20_000;
  private static final int MOST_BYTES_CACHED = 48 << 20;
  private static final int BYTES_A_CELL = 48;
  private static final Field PLACE = Field.of(-1, "place", DataType.Simple.LONG);

  private record Chunk(List<List<@Nullable Object>> rows, long bytes) {}

  /** Most files are in many snapshots, so a step along the timeline usually finds its page here. */
  private static final Cache<List<Object>, Chunk> FIRST_CHUNKS =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES_CACHED)
          .weigher(
              (List<Object> key, Chunk chunk) -> (int) Math.min(Integer.MAX_VALUE, chunk.bytes()))
          .executor(Runnable::run)
          .build();

  private final DirectFile file;
  private final List<ColumnSource> origins;
  private final List<Field> stored = new ArrayList<>();
  private final String select;
  private final @Nullable RoaringBitmap wanted;
  private final LongFunction<RowCursor> library;
  private final Progress progress;
  private final long size;
  private final long bytesARow;
  private Iterator<List<@Nullable Object>> chunk = Collections.emptyIterator();
  private @Nullable RowCursor fallback;
  private long fetched;
  private long chunkRows = FIRST_ROWS;

  private DirectRows(
      DirectFile file,
      List<Field> columns,
      List<ColumnSource> origins,
      @Nullable RoaringBitmap wanted,
      long skip,
      LongFunction<RowCursor> library,
      Progress progress) {
    this.file = file;
    this.origins = origins;
    this.wanted = wanted;
    this.library = library;
    this.progress = progress;
    this.fetched = skip;
    this.size = wanted == null ? file.liveRows() : wanted.getLongCardinality();
    this.bytesARow = 1 + file.footer().bytes() / Math.max(1, file.footer().rows());
    StringBuilder expressions = new StringBuilder("SELECT ");
    for (int i = 0; i < origins.size(); i++) {
      if (origins.get(i) instanceof ColumnSource.Stored column) {
        expressions.append(column.sql()).append(", ");
        stored.add(columns.get(i));
      }
    }
    stored.add(PLACE);
    this.select = expressions + "file_row_number FROM " + DirectFile.scanOf(Stream.of(file.path()));
  }

  /** The same split, read directly where it can be. */
  public static Split faster(Split split) {
    return new Split() {
      @Override
      public Count estimate() {
        return split.estimate();
      }

      @Override
      public long count(Progress progress) {
        return split.count(progress);
      }

      @Override
      public RowCursor open(List<Field> columns, long skip, Progress progress) {
        if (split instanceof SplitGroup group) {
          return Scans.open(faster(group.members(progress)), columns, skip, progress);
        }
        RoaringBitmap wanted = split instanceof RowSelection picked ? picked.places() : null;
        Optional<DirectFile> file =
            (split instanceof RowSelection picked ? picked.source() : split).direct(progress);
        LongFunction<RowCursor> library = from -> split.open(columns, from, progress);
        return file.flatMap(found -> found.originsOf(columns))
            .<RowCursor>map(
                origins ->
                    new DirectRows(
                        file.orElseThrow(), columns, origins, wanted, skip, library, progress))
            .orElseGet(() -> library.apply(skip));
      }
    };
  }

  public static List<Split> faster(List<? extends Split> splits) {
    // A view, since a page needs one of what may be a hundred thousand.
    return new AbstractList<>() {
      @Override
      public Split get(int index) {
        return faster(splits.get(index));
      }

      @Override
      public int size() {
        return splits.size();
      }
    };
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    if (fallback == null && !chunk.hasNext() && fetched < size) {
      try {
        fetch();
      } catch (VarveException e) {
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
    long room = Math.max(1, Math.min(MOST_CELLS / stored.size(), MOST_STORED_BYTES / bytesARow));
    long end = Math.min(size, fetched + Math.min(room, wanted == null ? chunkRows : MOST_LISTED));
    RoaringBitmap places = placesOf(fetched, end);
    String sql =
        select
            + " WHERE file_row_number BETWEEN "
            + places.first()
            + " AND "
            + places.last()
            + (places.last() - places.first() < 2 * (end - fetched)
                ? ""
                : places.stream()
                    .mapToObj(String::valueOf)
                    .collect(joining(", ", " AND file_row_number IN (", ")")));
    Chunk read =
        chunkRows == FIRST_ROWS
            ? FIRST_CHUNKS.get(List.of(sql, Folders.stamp(file.path())), key -> query(sql))
            : query(sql);
    List<List<@Nullable Object>> rows =
        read.rows().stream()
            .filter(row -> places.contains(placeOf(row)))
            .sorted(Comparator.comparingInt(DirectRows::placeOf))
            .toList();
    if (rows.size() != end - fetched) {
      throw new VarveException("It gave " + rows.size() + " rows for " + (end - fetched) + ".", "");
    }
    chunk = rows.iterator();
    fetched = end;
    chunkRows = Math.min(MOST_CELLS, chunkRows * GROWTH);
  }

  private RoaringBitmap placesOf(long first, long end) {
    if (wanted == null) {
      return RoaringBitmap.andNot(
          RoaringBitmap.bitmapOfRange(file.placeOf(first), file.placeOf(end - 1) + 1L),
          file.deleted());
    }
    return RoaringBitmap.bitmapOf(
        wanted.selectRange(wanted.select((int) first), wanted.select((int) end - 1) + 1L).stream()
            .map(file::placeOf)
            .toArray());
  }

  private Chunk query(String sql) {
    try (Engine engine = Engine.forPages(progress)) {
      List<List<@Nullable Object>> rows = engine.query(sql, stored);
      return new Chunk(
          rows,
          rows.stream()
              .mapToLong(row -> (long) BYTES_A_CELL * row.size() + Limits.size(row))
              .sum());
    }
  }

  private static int placeOf(List<@Nullable Object> row) {
    return ((Long) requireNonNull(row.get(row.size() - 1))).intValue();
  }

  private List<@Nullable Object> withConstants(List<@Nullable Object> read) {
    List<@Nullable Object> row = new ArrayList<>(origins.size());
    Iterator<@Nullable Object> values = read.iterator();
    for (ColumnSource origin : origins) {
      row.add(origin instanceof ColumnSource.Constant constant ? constant.value() : values.next());
    }
    return row;
  }
}
