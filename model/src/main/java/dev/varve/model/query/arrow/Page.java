package dev.varve.model.query.arrow;

import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** A run of rows, held off the heap until it is closed. For one thread at a time. */
public final class Page implements AutoCloseable {
  private final List<Field> columns;
  private final VectorSchemaRoot batch;
  private final long bytes;
  private int rowCount;

  private Page(List<Field> columns, VectorSchemaRoot batch) {
    this.columns = columns;
    this.batch = batch;
    this.bytes = VectorWriter.bytes(batch);
    this.rowCount = batch.getRowCount();
  }

  /** Takes the next {@code rows} rows of the cursor, or as many as it has. */
  public static Page read(List<Field> columns, RowCursor cursor, int rows) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(ArrowTypes.schema(columns), ArrowTypes.MEMORY);
    try {
      VectorWriter.fill(batch, cursor, rows, Long.MAX_VALUE);
      return new Page(columns, batch);
    } catch (RuntimeException | OutOfMemoryError e) {
      batch.close();
      throw e;
    }
  }

  public int rowCount() {
    return rowCount;
  }

  public long bytes() {
    return bytes;
  }

  public @Nullable Object value(int row, int column) {
    Objects.checkIndex(row, rowCount);
    return VectorReader.read(batch.getVector(column), row, columns.get(column).type());
  }

  @Override
  public void close() {
    rowCount = 0;
    batch.close();
  }
}
