package dev.varve.model.ops.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Writes rows in one file format. */
public interface RowWriter {
  /** Leaves the stream open. */
  void write(Export export, OutputStream out) throws IOException;

  /** The same into a plain file, which DuckDB can write faster. */
  default void fill(Export export, Path file) throws IOException {
    export.stream(this, file);
  }
}
