package dev.varve.model.arrow;

import dev.varve.model.table.Field;
import dev.varve.model.table.RowCursor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** An Arrow stream as a cursor. */
public final class StreamCursor implements RowCursor {
  private final List<Field> columns;
  private final ArrowReader stream;
  private List<FieldVector> batch = List.of();
  private int size;
  private int position;

  public StreamCursor(List<Field> columns, ArrowReader stream) {
    this.columns = columns;
    this.stream = stream;
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    try {
      while (position == size) {
        if (!stream.loadNextBatch()) {
          return null;
        }
        batch = stream.getVectorSchemaRoot().getFieldVectors();
        size = stream.getVectorSchemaRoot().getRowCount();
        position = 0;
      }
      return VectorReader.row(batch, position++, columns);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      stream.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
