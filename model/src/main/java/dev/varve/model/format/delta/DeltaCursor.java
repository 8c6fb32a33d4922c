package dev.varve.model.format.delta;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.table.RowCursor;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Kernel's batches as rows, less those that are deleted. */
final class DeltaCursor implements RowCursor {
  private final Function<Exception, VarveException> unreadable;
  private final CloseableIterator<FileReadResult> batches;
  private final List<BiFunction<ColumnarBatch, Integer, @Nullable Object>> readers;
  private final RoaringBitmapArray deleted;
  private final Progress progress;
  private @Nullable ColumnarBatch batch;
  private int row;
  private long position;
  private long skip;

  DeltaCursor(
      CloseableIterator<FileReadResult> batches,
      List<BiFunction<ColumnarBatch, Integer, @Nullable Object>> readers,
      RoaringBitmapArray deleted,
      long position,
      long skip,
      Progress progress,
      Function<Exception, VarveException> unreadable) {
    this.unreadable = unreadable;
    this.position = position;
    this.batches = batches;
    this.readers = readers;
    this.deleted = deleted;
    this.skip = skip;
    this.progress = progress;
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    try {
      while (true) {
        ColumnarBatch current = batch;
        if (current == null || row == current.getSize()) {
          progress.check();
          if (!batches.hasNext()) {
            return null;
          }
          batch = batches.next().getData();
          row = 0;
        } else if (deleted.contains(position++) || skip-- > 0) {
          row++;
        } else {
          List<@Nullable Object> values = new ArrayList<>(readers.size());
          readers.forEach(reader -> values.add(reader.apply(current, row)));
          row++;
          return values;
        }
      }
    } catch (RuntimeException e) {
      progress.check();
      throw unreadable.apply(e);
    }
  }

  @Override
  public void close() {
    try {
      batches.close();
    } catch (IOException e) {
      throw unreadable.apply(e);
    }
  }
}
