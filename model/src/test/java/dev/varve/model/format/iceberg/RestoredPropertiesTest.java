package dev.varve.model.format.iceberg;

import static dev.varve.model.Fixture.row;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.api.write.CommitFile;
import dev.varve.model.format.parquet.Imports;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.duckdb.RowOrder;
import dev.varve.model.storage.Folders;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rollback restores all that the rows depend on. */
class RestoredPropertiesTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"dropped", "renamed", "renamed before", "unmapped"})
  void aColumnOfAnImportedFileComesBackWithItsNameMapping(String change) throws Exception {
    Path source =
        IcebergFixture.create(root.resolve("scratch")).folder().resolve("imported.parquet");
    try (Engine engine = Engine.start(Times.UTC, Stream.of(root), RowOrder.ANY, new Progress())) {
      engine.execute(
          "COPY (SELECT 1 AS id, 'a' AS name, {x: 'b'} AS s) TO " + Sql.string(source.toString()));
    }
    Path folder =
        Imports.table(
            Fixture.Format.ICEBERG,
            root.resolve("t"),
            List.of(
                optional(1, "id", Types.IntegerType.get()),
                optional(2, "name", Types.StringType.get()),
                optional(3, "s", Types.StructType.of(optional(4, "x", Types.StringType.get())))),
            source);
    IcebergFixture table = IcebergFixture.at(folder);
    if (change.equals("renamed before")) {
      table.renameColumn("name", "label");
      table.table().newAppend().commit();
    }
    long good = table.head();
    switch (change) {
      case "dropped" ->
          table
              .table()
              .updateSchema()
              .deleteColumn("name")
              .addColumn("s", "y", Types.StringType.get())
              .deleteColumn("s.x")
              .commit();
      case "renamed" ->
          table
              .table()
              .updateSchema()
              .renameColumn("name", "label")
              .renameColumn("s.x", "y")
              .commit();
      case "unmapped" ->
          table.table().updateProperties().remove(TableProperties.DEFAULT_NAME_MAPPING).commit();
      default -> {}
    }
    if (!change.equals("unmapped")) {
      table.addColumn("name");
    }
    if (change.equals("dropped") || change.equals("renamed")) {
      table.table().updateSchema().addColumn("s", "x", Types.StringType.get()).commit();
    }
    table.append(row(2));
    Map<String, String> before = table.table().properties();
    assertThat(Read.at(folder, good)).containsExactly("1|a|{\"x\":\"b\"}");

    Rollbacks.to(folder, good);

    assertThat(Read.head(folder)).containsExactly("1|a|{\"x\":\"b\"}");
    NameMapping mapping =
        NameMappingParser.fromJson(
            table.table().properties().get(TableProperties.DEFAULT_NAME_MAPPING));
    assertThat(List.of(mapping.find("name").id(), mapping.find("s", "x").id()))
        .containsExactly(2, 4);
    Rollbacks.undo(folder);
    assertThat(table.table().properties()).isEqualTo(before);
  }

  @Test
  void settingsFollowTheirColumnsAndUndoBringsThemBack() {
    IcebergFixture table = IcebergFixture.create(root);
    long good = table.append(row(1, "a"));
    Map<String, String> expected = new HashMap<>(table.table().properties());
    table.renameColumn("name", "label");
    table.addColumn("name");
    table
        .table()
        .updateProperties()
        .set("write.metadata.metrics.column.label", "full")
        .set("write.metadata.metrics.column.name", "none")
        .set("write.parquet.bloom-filter-enabled.column.name", "true")
        .set("write.parquet.bloom-filter-fpp.column.label", "0.1")
        .set("write.orc.bloom.filter.columns", "id,label,name")
        .commit();
    table.append(row(2, "b", "x"));
    Map<String, String> before = table.table().properties();

    Rollbacks.to(root, good);

    expected.putAll(
        Map.of(
            "write.metadata.metrics.column.name",
            "full",
            "write.parquet.bloom-filter-fpp.column.name",
            "0.1",
            "write.orc.bloom.filter.columns",
            "id,name"));
    assertThat(table.table().properties()).isEqualTo(expected);
    Rollbacks.undo(root);
    assertThat(table.table().properties()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"1, true", "2, true", "3, true", "1, false", "2, false", "3, false"})
  void whatVersionOneLeftOutIsFilledIn(int version, boolean hasLists) throws IOException {
    IcebergFixture table = IcebergFixture.create(root, "format-version", "1");
    long first = table.append(row(1, "a"), row(2, "b"));
    table.append(row(3, "c"));
    Map<Long, List<String>> manifests = new HashMap<>();
    for (Snapshot snapshot : table.table().snapshots()) {
      manifests.put(
          snapshot.snapshotId(),
          snapshot.allManifests(table.table().io()).stream().map(ManifestFile::path).toList());
      removeCounts(Path.of(snapshot.manifestListLocation()));
    }
    table.editMetadata(
        json ->
            json.get("snapshots")
                .forEach(
                    node -> {
                      ObjectNode snapshot =
                          ((ObjectNode) node).remove(List.of("summary", "schema-id"));
                      if (!hasLists) {
                        snapshot.remove("manifest-list");
                        manifests
                            .get(node.get("snapshot-id").asLong())
                            .forEach(snapshot.putArray("manifests")::add);
                      }
                    }));
    table.table().updateProperties().set("format-version", "" + version).commit();
    Path copy = Read.copy(root, root.resolve("copy"));
    String recorded = SnapshotParser.toJson(table.table().snapshot(first));

    Rollbacks.to(root, first);
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "2|b");
    Rollbacks.undo(root);

    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "2|b", "3|c");
    assertThat(table.table().currentSnapshot().allManifests(table.table().io()))
        .map(ManifestFile::addedRowsCount)
        .containsExactlyInAnyOrder(2L, 1L);
    assertThat(SnapshotParser.toJson(table.table().snapshot(first))).isEqualTo(recorded);
    assertThat(Folders.names(table.commitFolder())).noneMatch(name -> name.startsWith("varve-"));
    assertThat(
            Scripts.on(copy)
                .run("INSERT INTO t REPLACE WHERE id = 3 VALUES (3, 'x'); FROM t ORDER BY id"))
        .containsExactly("1|a", "2|b", "3|x");
  }

  @Test
  void theDiskIsBlamedOnlyForItsOwnFailures() {
    assertThat(CommitFile.notWritten(new NullPointerException("count")).remedy())
        .doesNotContain("disk");
    assertThat(
            CommitFile.notWritten(
                    new UncheckedIOException(new IOException("No space left on device")))
                .remedy())
        .contains("disk");
  }

  private static void removeCounts(Path list) throws IOException {
    List<GenericRecord> entries = new ArrayList<>();
    try (DataFileStream<GenericRecord> in =
        new DataFileStream<>(Files.newInputStream(list), new GenericDatumReader<>())) {
      in.forEach(entries::add);
    }
    try (DataFileWriter<GenericRecord> out =
        new DataFileWriter<GenericRecord>(new GenericDatumWriter<>())
            .create(entries.get(0).getSchema(), list.toFile())) {
      for (GenericRecord entry : entries) {
        entry.getSchema().getFields().stream()
            .filter(field -> field.name().endsWith("_count"))
            .forEach(field -> entry.put(field.pos(), null));
        out.append(entry);
      }
    }
    Files.deleteIfExists(list.resolveSibling("." + list.getFileName() + ".crc"));
  }
}
