package dev.varve.app.bench;

import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Types;

/**
 * An Iceberg v2 table with the library's default settings. Only its last metadata file is written.
 */
final class IcebergTables implements TableOperations {
  private final Path folder;
  private final Table table = new BaseTable(this, "bench", report -> {});
  private final Map<Path, Metrics> metrics = new HashMap<>();
  private final List<DataFile> files = new ArrayList<>();
  private TableMetadata metadata;

  IcebergTables(Path folder, List<DataFiles.Column> columns) {
    this.folder = folder;
    Schema schema =
        new Schema(
            IntStream.range(0, columns.size())
                .mapToObj(
                    i ->
                        Types.NestedField.optional(
                            i + 1,
                            columns.get(i).name(),
                            Types.fromPrimitiveString(columns.get(i).type())))
                .toList());
    this.metadata =
        TableMetadata.newTableMetadata(
            schema,
            columns.equals(DataFiles.SORTED)
                ? PartitionSpec.builderFor(schema).identity("day").build()
                : PartitionSpec.unpartitioned(),
            folder.toString(),
            Map.of());
  }

  void append(List<Path> sources) throws IOException {
    AppendFiles append = table.newAppend();
    for (Path source : sources) {
      append.appendFile(link(source));
    }
    append.commit();
  }

  /** As a copy-on-write delete does. */
  void replace(int index, Path source) throws IOException {
    table.newOverwrite().deleteFile(files.get(index)).addFile(link(source)).commit();
  }

  /** Appends a file, and in the same commit deletes some of its rows by position. */
  void appendWithDeletes(Path source) throws IOException {
    DataFile file = link(source);
    var writer =
        new GenericFileWriterFactory.Builder(table)
            .build()
            .newPositionDeleteWriter(
                OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile(),
                table.spec(),
                null);
    try (writer) {
      DataFiles.deleted()
          .forEach(
              position ->
                  writer.write(PositionDelete.<Record>create().set(file.location(), position)));
    }
    RowDelta delta = table.newRowDelta().addRows(file);
    delta.addDeletes(writer.toDeleteFile()).commit();
  }

  /** As an import of plain Parquet files does. */
  void mapNames() {
    table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(table.schema())))
        .commit();
  }

  /** Deletes one in a hundred of a commit's ids by equality. */
  void deleteIds(long first) throws IOException {
    Schema key = table.schema().select("id");
    var writer =
        new GenericFileWriterFactory.Builder(table)
            .equalityFieldIds(new int[] {1})
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(
                OutputFileFactory.builderFor(table, 0, 0).build().newOutputFile(),
                table.spec(),
                null);
    try (writer) {
      DataFiles.deleted()
          .forEach(
              position -> writer.write(GenericRecord.create(key).copy("id", first + position)));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  /** Appends a file's rows in another file format, in so many commits. */
  void appendAs(FileFormat format, Path source, int commits) throws IOException {
    var writer =
        new GenericFileWriterFactory.Builder(table)
            .dataFileFormat(format)
            .build()
            .newDataWriter(
                OutputFileFactory.builderFor(table, 0, 0).format(format).build().newOutputFile(),
                table.spec(),
                null);
    try (writer;
        CloseableIterable<Record> rows =
            FormatModelRegistry.<Record, Object>readBuilder(
                    FileFormat.PARQUET, Record.class, io().newInputFile(source.toString()))
                .project(table.schema())
                .build()) {
      rows.forEach(writer::write);
    }
    DataFile written = writer.toDataFile();
    for (int commit = 0; commit < commits; commit++) {
      Path link =
          DataFiles.link(
              Path.of(written.location()),
              folder.resolve("data").resolve(format.addExtension(UUID.randomUUID().toString())));
      table
          .newAppend()
          .appendFile(
              org.apache.iceberg.DataFiles.builder(table.spec())
                  .copy(written)
                  .withPath(link.toString())
                  .build())
          .commit();
    }
  }

  void finish() {
    TableMetadataParser.write(
        metadata, io().newOutputFile(metadataFileLocation("v1.metadata.json")));
  }

  private DataFile link(Path source) throws IOException {
    Path file =
        DataFiles.link(
            source,
            folder.resolve("data/" + files.size() / 1000 + "/" + UUID.randomUUID() + ".parquet"));
    files.add(
        org.apache.iceberg.DataFiles.builder(table.spec())
            .withPartitionValues(
                table.spec().isPartitioned()
                    ? List.of(DataFiles.day(source).toString())
                    : List.of())
            .withInputFile(io().newInputFile(file.toString()))
            .withMetrics(
                metrics.computeIfAbsent(
                    source,
                    unused ->
                        ParquetUtil.fileMetrics(
                            io().newInputFile(file.toString()), MetricsConfig.forTable(table))))
            .build());
    return files.get(files.size() - 1);
  }

  @Override
  public TableMetadata current() {
    return metadata;
  }

  @Override
  public TableMetadata refresh() {
    return metadata;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata updated) {
    metadata = TableMetadata.buildFrom(updated).discardChanges().build();
  }

  @Override
  public FileIO io() {
    return new FileIO() {
      @Override
      public InputFile newInputFile(String path) {
        return org.apache.iceberg.Files.localInput(path);
      }

      @Override
      public OutputFile newOutputFile(String path) {
        return org.apache.iceberg.Files.localOutput(path);
      }

      @Override
      public void deleteFile(String path) {
        SafeFiles.discard(Path.of(path));
      }
    };
  }

  @Override
  public String metadataFileLocation(String name) {
    return folder + "/metadata/" + name;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(folder.toString(), Map.of());
  }
}
