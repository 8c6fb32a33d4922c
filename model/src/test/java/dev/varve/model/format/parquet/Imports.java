package dev.varve.model.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Fixture;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.manifest.FileSource;
import org.apache.paimon.schema.SchemaManager;
import org.apache.paimon.stats.SimpleStats;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypeJsonParser;
import org.apache.paimon.types.DataTypes;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Real tables over a Parquet file that none of their own writers would have made. */
public final class Imports {
  private Imports() {}

  /** One row that is filled, and one that has only its id, which is the first column. */
  static Path file(Path file, String fields, CompressionCodecName codec, Consumer<Group> fill)
      throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType("message m { required int32 id; " + fields + " }");
    Files.createDirectories(file.getParent());
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withCompressionCodec(codec)
            .build()) {
      Group row = new SimpleGroup(schema).append("id", 1);
      fill.accept(row);
      writer.write(row);
      writer.write(new SimpleGroup(schema).append("id", 2));
    }
    return file;
  }

  /**
   * @param columns in Iceberg's types, which have a counterpart in each format
   */
  public static Path table(
      Fixture.Format format, Path folder, List<Types.NestedField> columns, Path file)
      throws Exception {
    long rows = ParquetFile.open(file).rowCount();
    String name = file.getFileName().toString();
    Path home =
        Files.createDirectories(
            format == Fixture.Format.PAIMON ? folder.resolve("bucket-0") : folder);
    Path copy = Files.copy(file, home.resolve(name));
    switch (format) {
      case ICEBERG -> iceberg(folder, columns, copy, rows);
      case PAIMON -> paimon(folder, columns, copy, rows);
      case DELTA -> delta(folder, columns, copy);
    }
    return folder;
  }

  private static void iceberg(Path folder, List<Types.NestedField> columns, Path file, long rows)
      throws IOException {
    AtomicInteger ids = new AtomicInteger();
    Table table =
        new HadoopTables(new Configuration())
            .create(
                new Schema(
                    TypeUtil.assignFreshIds(Types.StructType.of(columns), ids::incrementAndGet)
                        .asStructType()
                        .fields()),
                folder.toString());
    table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(table.schema())))
        .commit();
    table
        .newAppend()
        .appendFile(
            DataFiles.builder(table.spec())
                .withPath(file.toString())
                .withFileSizeInBytes(Files.size(file))
                .withRecordCount(rows)
                .build())
        .commit();
  }

  private static void paimon(Path folder, List<Types.NestedField> columns, Path file, long rows)
      throws Exception {
    var schema = org.apache.paimon.schema.Schema.newBuilder();
    columns.forEach(column -> schema.column(column.name(), paimonType(column.type())));
    new SchemaManager(LocalFileIO.create(), new org.apache.paimon.fs.Path(folder.toString()))
        .createTable(schema.build());
    DataFileMeta meta =
        DataFileMeta.forAppend(
            file.getFileName().toString(),
            Files.size(file),
            rows,
            SimpleStats.EMPTY_STATS,
            0,
            rows,
            0,
            List.of(),
            null,
            FileSource.APPEND,
            List.of(),
            null,
            null,
            null);
    try (BatchTableCommit commit =
        new PaimonFixture(folder, "main").table().newBatchWriteBuilder().newCommit()) {
      commit.commit(
          List.of(
              new CommitMessageImpl(
                  BinaryRow.EMPTY_ROW,
                  0,
                  -1,
                  new DataIncrement(List.of(meta), List.of(), List.of()),
                  CompactIncrement.emptyIncrement())));
    }
  }

  private static org.apache.paimon.types.DataType paimonType(Type type) {
    return switch (type.typeId()) {
      case STRUCT ->
          DataTypes.ROW(
              type.asStructType().fields().stream()
                  .map(
                      field ->
                          DataTypes.FIELD(field.fieldId(), field.name(), paimonType(field.type())))
                  .toArray(DataField[]::new));
      case LIST -> DataTypes.ARRAY(paimonType(type.asListType().elementType()));
      case MAP ->
          DataTypes.MAP(
              paimonType(type.asMapType().keyType()), paimonType(type.asMapType().valueType()));
      default ->
          DataTypeJsonParser.parseAtomicTypeSQLString(
              Map.of(
                      "long",
                      "bigint",
                      "binary",
                      "bytes",
                      "uuid",
                      "string",
                      "timestamptz",
                      "timestamp(6) with local time zone",
                      "time",
                      "time(6)")
                  .getOrDefault(type.toString(), type.toString()));
    };
  }

  private static void delta(Path folder, List<Types.NestedField> columns, Path file)
      throws IOException {
    DeltaFixture table = DeltaFixture.create(folder);
    table.commit(
        table.changedMetadata(
            metadata -> metadata.put("schemaString", deltaType(Types.StructType.of(columns)))),
        "{\"add\":{\"path\":\"%s\",\"partitionValues\":{},\"size\":%d,\"modificationTime\":0,\"dataChange\":true}}"
            .formatted(URLEncoder.encode(file.getFileName().toString(), UTF_8), Files.size(file)));
  }

  private static String deltaType(Type type) {
    return switch (type.typeId()) {
      case STRUCT ->
          type.asStructType().fields().stream()
              .map(
                  field ->
                      "{\"name\":\"%s\",\"type\":%s,\"nullable\":true,\"metadata\":{}}"
                          .formatted(field.name(), deltaType(field.type())))
              .collect(joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
      case LIST ->
          "{\"type\":\"array\",\"containsNull\":true,\"elementType\":%s}"
              .formatted(deltaType(type.asListType().elementType()));
      case MAP ->
          "{\"type\":\"map\",\"valueContainsNull\":true,\"keyType\":%s,\"valueType\":%s}"
              .formatted(
                  deltaType(type.asMapType().keyType()), deltaType(type.asMapType().valueType()));
      default ->
          '"'
              + Map.of(
                      "int",
                      "integer",
                      "uuid",
                      "string",
                      "timestamp",
                      "timestamp_ntz",
                      "timestamptz",
                      "timestamp")
                  .getOrDefault(type.toString(), type.toString().replace(" ", ""))
              + '"';
    };
  }
}
