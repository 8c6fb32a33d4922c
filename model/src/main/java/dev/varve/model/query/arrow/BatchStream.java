package dev.varve.model.query.arrow;

import dev.varve.model.types.Field;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Arrow batches for a native reader to pull from its own threads. */
public abstract class BatchStream extends ArrowReader {
  private final List<Field> columns;
  private volatile @Nullable RuntimeException failure;

  protected BatchStream(List<Field> columns) {
    super(ArrowTypes.MEMORY);
    this.columns = columns;
  }

  /** Puts the next rows into the batch, in new buffers. False after the last. */
  protected abstract boolean fill(VectorSchemaRoot batch);

  /** What reading threw, of which the native side passes on only the text. */
  public final Optional<RuntimeException> failure() {
    return Optional.ofNullable(failure);
  }

  @Override
  public final synchronized boolean loadNextBatch() throws IOException {
    // A native thread has no context class loader, and the formats' libraries look things up in it.
    Thread.currentThread().setContextClassLoader(BatchStream.class.getClassLoader());
    // DuckDB can ask again, and a reader that has failed half way through a row is of no use.
    if (failure != null) {
      throw failure;
    }
    try {
      return fill(getVectorSchemaRoot());
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }

  @Override
  public final long bytesRead() {
    return 0;
  }

  @Override
  protected final org.apache.arrow.vector.types.pojo.Schema readSchema() {
    return ArrowTypes.schema(columns);
  }
}
