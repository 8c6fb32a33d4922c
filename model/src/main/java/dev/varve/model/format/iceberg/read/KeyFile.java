package dev.varve.model.format.iceberg.read;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Deletes;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitSource;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;

/** The rows of an equality delete file, which is read as a data file without a partition is. */
final class KeyFile implements Split {
  private final DeleteFile file;
  private final DataFileReader reader;

  KeyFile(DeleteFile file, DataFileReader reader) {
    this.file = file;
    this.reader = reader;
  }

  @Override
  public Count estimate() {
    return Count.exactly(file.recordCount());
  }

  @Override
  public long count(Progress progress) {
    return file.recordCount();
  }

  @Override
  public SplitSource source() {
    return reader.source(task(), Deletes.NONE);
  }

  @Override
  public RowCursor open(List<Field> columns, long skip, Progress progress) {
    RowCursor rows = reader.open(task(), columns, DataFileReader.Start.BEGINNING, progress);
    LongStream.range(0, skip).forEach(unused -> rows.next());
    return rows;
  }

  private FileScanTask task() {
    PartitionSpec none = PartitionSpec.unpartitioned();
    return new BaseFileScanTask(
        DataFiles.builder(none)
            .withPath(file.location())
            .withFormat(file.format())
            .withRecordCount(file.recordCount())
            .withFileSizeInBytes(file.fileSizeInBytes())
            .build(),
        null,
        SchemaParser.toJson(none.schema()),
        PartitionSpecParser.toJson(none),
        ResidualEvaluator.unpartitioned(Expressions.alwaysTrue()));
  }
}
