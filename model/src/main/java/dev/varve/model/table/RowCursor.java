package dev.varve.model.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows read one by one. Values are of the classes that {@link DataType} names. */
public interface RowCursor extends AutoCloseable {
  /** The next row, or null after the last. */
  @Nullable List<@Nullable Object> next();

  @Override
  void close();
}
