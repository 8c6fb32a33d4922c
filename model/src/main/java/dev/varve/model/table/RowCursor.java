package dev.varve.model.table;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows read one by one. Values are of the classes that {@link DataType} names. */
public interface RowCursor extends AutoCloseable {
  /** Over rows that hold nothing to close. */
  static RowCursor of(Iterable<? extends List<@Nullable Object>> rows) {
    Iterator<? extends List<@Nullable Object>> remaining = rows.iterator();
    return new RowCursor() {
      @Override
      public @Nullable List<@Nullable Object> next() {
        return remaining.hasNext() ? remaining.next() : null;
      }

      @Override
      public void close() {}
    };
  }

  /** The next row, or null after the last. */
  @Nullable List<@Nullable Object> next();

  @Override
  void close();
}
