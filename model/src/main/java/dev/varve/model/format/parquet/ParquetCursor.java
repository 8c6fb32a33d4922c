package dev.varve.model.format.parquet;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A file's rows, less those that are deleted. Row groups before the first wanted row are not read.
 */
final class ParquetCursor implements RowCursor {
  private final ParquetFileReader file;
  private final Members columns;
  private final RoaringBitmap deleted;
  private final Progress progress;
  private final Function<Exception, VarveException> unreadable;
  private Supplier<List<@Nullable Object>> rowGroup = List::of;
  private int nextGroup;
  private long groupEnd;
  private long position;
  private long skip;

  ParquetCursor(
      ParquetFileReader file,
      Members columns,
      RoaringBitmap deleted,
      long skip,
      Progress progress,
      Function<Exception, VarveException> unreadable) {
    this.file = file;
    this.columns = columns;
    this.deleted = deleted;
    this.skip = skip;
    this.progress = progress;
    this.unreadable = unreadable;
  }

  @Override
  public @Nullable List<@Nullable Object> next() {
    try {
      while (position < groupEnd || enterNextGroup()) {
        List<@Nullable Object> row = rowGroup.get();
        if (!deleted.contains((int) position++) && skip-- <= 0) {
          return row;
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
    try {
      file.close();
    } catch (IOException e) {
      throw unreadable.apply(e);
    }
  }

  private boolean enterNextGroup() throws IOException {
    while (nextGroup < file.getRowGroups().size()) {
      groupEnd += file.getRowGroups().get(nextGroup++).getRowCount();
      long live = groupEnd - position - deleted.rangeCardinality(position, groupEnd);
      if (live > Math.max(0, skip)) {
        rowGroup =
            columns.requested().isEmpty()
                ? () -> new ArrayList<>(columns.absent())
                : read(nextGroup - 1);
        return true;
      }
      skip -= live;
      position = groupEnd;
    }
    return false;
  }

  private Supplier<List<@Nullable Object>> read(int group) throws IOException {
    MessageType stored = file.getFileMetaData().getSchema();
    MessageType requested = new MessageType(stored.getName(), columns.requested());
    file.setRequestedSchema(requested);
    return new ColumnIOFactory(file.getFileMetaData().getCreatedBy())
            .getColumnIO(requested, stored)
            .getRecordReader(file.readRowGroup(group), new Materializer(columns))
        ::read;
  }

  private static final class Materializer extends RecordMaterializer<List<@Nullable Object>> {
    private final GroupConverter root;
    private List<@Nullable Object> row = List.of();

    Materializer(Members columns) {
      this.root = columns.converter(values -> row = values);
    }

    @Override
    public List<@Nullable Object> getCurrentRecord() {
      return row;
    }

    @Override
    public GroupConverter getRootConverter() {
      return root;
    }
  }
}
