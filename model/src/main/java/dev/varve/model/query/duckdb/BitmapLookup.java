package dev.varve.model.query.duckdb;

import java.util.List;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBWritableVector;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Tells the deleted rows of a scan. An anti-join would cost as much again as a group-by, lose the
 * rows' order, and keep a LIMIT from stopping early.
 */
record BitmapLookup(List<RoaringBitmap> bySplit) implements DuckDBScalarFunction {
  /** The driver hands over a result that is all null. */
  @Override
  public void apply(DuckDBDataChunkReader input, DuckDBWritableVector found) {
    long rows = input.rowCount();
    DuckDBReadableVector splits = input.vector(0);
    DuckDBReadableVector positions = input.vector(1);
    if (rows == 0) {
      return;
    }
    int split = splits.getInt(0);
    long first = positions.getLong(0);
    // A scan gives a file's rows in order, so these are a run without a gap.
    if (splits.getInt(rows - 1) == split && positions.getLong(rows - 1) == first + rows - 1) {
      PeekableIntIterator marked = bySplit.get(split).getIntIterator();
      marked.advanceIfNeeded((int) first);
      while (marked.hasNext() && marked.peekNext() < first + rows) {
        found.setBoolean(marked.next() - first, true);
      }
      return;
    }
    for (long row = 0; row < rows; row++) {
      if (bySplit.get(splits.getInt(row)).contains((int) positions.getLong(row))) {
        found.setBoolean(row, true);
      }
    }
  }
}
