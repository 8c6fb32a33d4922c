package dev.varve.model.api.scan;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows read one by one. Values are of the classes that {@link DataType} names. */
public interface RowCursor extends AutoCloseable {
  /** Over rows that hold nothing to close. */
  static RowCursor of(Iterable<? extends List<@Nullable Object>> rows) {
    Iterator<? extends List<@Nullable Object>> remaining = rows.iterator();
    return of(() -> remaining.hasNext() ? remaining.next() : null, () -> {});
  }

  static RowCursor of(Supplier<@Nullable List<@Nullable Object>> next, Runnable close) {
    return new RowCursor() {
      @Override
      public @Nullable List<@Nullable Object> next() {
        return next.get();
      }

      @Override
      public void close() {
        close.run();
      }
    };
  }

  /** The next row, or null after the last. */
  @Nullable List<@Nullable Object> next();

  @Override
  void close();

  /** Reads all rows that are left, and closes. */
  default void drain(Consumer<List<@Nullable Object>> action) {
    try {
      for (List<@Nullable Object> row = next(); row != null; row = next()) {
        action.accept(row);
      }
    } finally {
      close();
    }
  }

  default RowCursor map(UnaryOperator<List<@Nullable Object>> change) {
    return of(() -> Optional.ofNullable(next()).map(change).orElse(null), this::close);
  }

  default RowCursor limit(long rows) {
    AtomicLong left = new AtomicLong(rows);
    return of(() -> left.getAndDecrement() > 0 ? next() : null, this::close);
  }

  /** Reads so many rows now, so that a failure among them comes before any is used. */
  default RowCursor startedWith(int rows) {
    Deque<List<@Nullable Object>> first = new ArrayDeque<>();
    try {
      Stream.generate(this::next).limit(rows).takeWhile(Objects::nonNull).forEach(first::add);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    boolean ended = first.size() < rows;
    return of(() -> first.isEmpty() && !ended ? next() : first.poll(), this::close);
  }

  default RowCursor onClose(Runnable afterwards) {
    return of(
        this::next,
        () -> {
          close();
          afterwards.run();
        });
  }
}
