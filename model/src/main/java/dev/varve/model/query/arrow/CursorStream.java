package dev.varve.model.query.arrow;

import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.types.Field;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;

/** A cursor as an Arrow stream. */
public final class CursorStream extends BatchStream {
  private final RowCursor rows;

  public CursorStream(List<Field> columns, RowCursor rows) {
    super(columns);
    this.rows = rows;
  }

  @Override
  protected boolean fill(VectorSchemaRoot batch) {
    return VectorWriter.fill(batch, rows);
  }

  @Override
  protected synchronized void closeReadSource() {
    rows.close();
  }
}
