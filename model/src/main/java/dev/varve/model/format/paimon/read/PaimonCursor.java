package dev.varve.model.format.paimon.read;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** The library's rows as Varve's values. */
final class PaimonCursor implements RowCursor {
  private final Function<Exception, VarveException> unreadable;
  private final RecordReader<InternalRow> reader;
  private final RowType type;
  private final Progress progress;
  private final PaimonValues values;
  private RecordReader.@Nullable RecordIterator<InternalRow> batch;
  private long skip;

  PaimonCursor(
      RecordReader<InternalRow> reader,
      RowType type,
      long skip,
      Progress progress,
      PaimonValues values,
      Function<Exception, VarveException> unreadable) {
    this.unreadable = unreadable;
    this.values = values;
    this.reader = reader;
    this.type = type;
    this.skip = skip;
    this.progress = progress;
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    try {
      while (batch != null || (batch = reader.readBatch()) != null) {
        InternalRow row = batch.next();
        if (row == null) {
          release();
        } else if (skip-- <= 0) {
          return values.row(type, row);
        }
        progress.check();
      }
      return null;
    } catch (IOException | RuntimeException e) {
      progress.check();
      throw unreadable.apply(e);
    }
  }

  @Override
  public void close() {
    try (reader) {
      release();
    } catch (IOException e) {
      throw unreadable.apply(e);
    }
  }

  private void release() {
    if (batch != null) {
      batch.releaseBatch();
      batch = null;
    }
  }
}
