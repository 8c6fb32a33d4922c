package dev.varve.model.query.arrow;

import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.types.Field;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** A cursor as an Arrow stream, for a native reader to pull from its own threads. */
public final class CursorStream extends ArrowReader {
  private static final int BATCH_ROWS = 4096;
  private static final long BATCH_BYTES = 32L << 20;

  private final List<Field> columns;
  private final RowCursor rows;
  private volatile @Nullable RuntimeException failure;

  public CursorStream(List<Field> columns, RowCursor rows) {
    super(ArrowTypes.MEMORY);
    this.columns = columns;
    this.rows = rows;
  }

  /** What the cursor threw, of which the native side passes on only the text. */
  public Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public synchronized boolean loadNextBatch() throws IOException {
    // A native thread has no context class loader, and the formats' libraries look things up in it.
    Thread.currentThread().setContextClassLoader(CursorStream.class.getClassLoader());
    // DuckDB can ask again, and a reader that has failed half way through a row is of no use.
    if (failure != null) {
      throw failure;
    }
    try {
      return VectorWriter.fill(getVectorSchemaRoot(), rows, BATCH_ROWS, BATCH_BYTES);
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected synchronized void closeReadSource() {
    rows.close();
  }

  @Override
  protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
    return ArrowTypes.schema(columns);
  }
}
