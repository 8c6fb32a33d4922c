package dev.varve.model.api.scan;

import dev.varve.model.Progress;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Some rows of a split, by their places in it. */
public record RowSelection(FileSplit source, RoaringBitmap places) implements FileSplit {
  public static RowSelection whole(FileSplit source, Progress progress) {
    return new RowSelection(source, RoaringBitmap.bitmapOfRange(0, source.count(progress)));
  }

  /** The split's other rows. */
  public RowSelection rest(Progress progress) {
    return new RowSelection(source, RoaringBitmap.flip(places, 0L, source.count(progress)));
  }

  @Override
  public String identity() {
    return source.identity() + places;
  }

  @Override
  public List<String> dataFiles() {
    return source.dataFiles();
  }

  @Override
  public Optional<ColumnStats> recorded(Field column) {
    return Optional.empty();
  }

  @Override
  public Count estimate() {
    return Count.exactly(places.getLongCardinality());
  }

  @Override
  public long count(Progress progress) {
    return places.getLongCardinality();
  }

  @Override
  public RowCursor open(List<Field> columns, long skip, Progress progress) {
    if (skip >= count(progress)) {
      return RowCursor.of(List.of());
    }
    int first = places.select((int) skip);
    int last = places.last();
    RowCursor rows = source.open(columns, first, progress);
    AtomicInteger place = new AtomicInteger(first);
    return RowCursor.of(
        () -> {
          while (place.get() <= last) {
            List<@Nullable Object> row = rows.next();
            if (places.contains(place.getAndIncrement())) {
              return row;
            }
          }
          return null;
        },
        rows::close);
  }
}
