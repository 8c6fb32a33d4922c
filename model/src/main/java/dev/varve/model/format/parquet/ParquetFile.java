package dev.varve.model.format.parquet;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.storage.FileInput;
import dev.varve.model.storage.WholeFiles;
import dev.varve.model.types.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A Parquet file whose footer has been read. */
public final class ParquetFile {
  /** How a column can differ from what the formats' own writers store. */
  public enum Oddity {
    /**
     * Unsigned, of another unit or scale, without its annotation, or of another kind altogether.
     */
    TYPE,
    /** A timestamp as INT96, or a time of day in milliseconds. */
    OLD_TIME,
    /** Of a type that widens to this one. */
    NARROWER,
    /** A list or a map as older writers laid them out. */
    LAYOUT,
    /** A struct of whose present fields the file has none. */
    REPLACED_FIELDS,
    /** A group that Parquet's own rules do not make this type of. */
    SHAPE
  }

  private final Path path;
  private final ParquetMetadata footer;

  private ParquetFile(Path path, ParquetMetadata footer) {
    this.path = path;
    this.footer = footer;
  }

  public static ParquetFile open(Path path) throws IOException {
    WholeFiles.require(path, "maintenance");
    try (ParquetFileReader parquet =
        ParquetFileReader.open(
            new Input(path), ParquetReadOptions.builder(new PlainParquetConfiguration()).build())) {
      return new ParquetFile(path, parquet.getFooter());
    }
  }

  public MessageType schema() {
    return footer.getFileMetaData().getSchema();
  }

  /** The keys that its writer left. */
  public Map<String, String> notes() {
    return footer.getFileMetaData().getKeyValueMetaData();
  }

  public List<BlockMetaData> rowGroups() {
    return footer.getBlocks();
  }

  public long rowCount() {
    return rowGroups().stream().mapToLong(BlockMetaData::getRowCount).sum();
  }

  public Set<Oddity> oddities(Field column, FieldMapping mapping) {
    ColumnPlan plan = new ColumnPlan(column, name());
    mapping.find(column, schema()).ifPresent(stored -> plan.part(column, stored, mapping));
    return plan.oddities();
  }

  /**
   * @param deleted the positions of rows to pass over
   * @param skip counted among the others
   * @param unreadable explains any failure but a refused column
   */
  public RowCursor rows(
      List<Field> columns,
      FieldMapping mapping,
      RoaringBitmap deleted,
      long skip,
      Progress progress,
      Function<Exception, VarveException> unreadable)
      throws IOException {
    List<Field> distinct = columns.stream().distinct().toList();
    if (distinct.size() < columns.size()) {
      return rows(distinct, mapping, deleted, skip, progress, unreadable)
          .map(
              row ->
                  columns.stream()
                      .<@Nullable Object>map(column -> row.get(distinct.indexOf(column)))
                      .toList());
    }
    Members members =
        Members.of(columns, schema(), mapping, column -> new ColumnPlan(column, name()));
    Input input = new Input(path);
    // Hadoop's defaults are XML files, which take longer to parse than a small file to read.
    ParquetReadOptions options =
        ParquetReadOptions.builder(new HadoopParquetConfiguration(new Configuration(false)))
            .build();
    return new ParquetCursor(
        new ParquetFileReader(input, footer, options, input.newStream()),
        members,
        deleted,
        skip,
        progress,
        unreadable);
  }

  private String name() {
    return String.valueOf(path.getFileName());
  }

  private record Input(Path file) implements InputFile {
    @Override
    public long getLength() throws IOException {
      return Files.size(file);
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      FileInput in = FileInput.open(file);
      return new DelegatingSeekableInputStream(in) {
        @Override
        public long getPos() {
          return in.position();
        }

        @Override
        public void seek(long position) {
          in.seek(position);
        }
      };
    }

    @Override
    public String toString() {
      return file.toString();
    }
  }
}
