package dev.varve.model.format.iceberg;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Rewind;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.metadata.MetadataFile;
import dev.varve.model.format.iceberg.metadata.MetadataFolder;
import dev.varve.model.ops.diff.Comparison;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergReadTest {
  @TempDir Path folder;

  @Test
  void aSnapshotHasItsOwnSchemaAndTheLatestHasTheCurrentOne() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    long first = table.append(row(1, "a"));
    table.dropColumn("name");
    table.addColumn("name");
    long second = table.append(row(2, "b"));
    table.addColumn("extra");
    var before = Read.fingerprint(folder);

    assertThat(Read.at(folder, first)).containsExactly("1|a");
    assertThat(Read.at(folder, second)).containsExactly("1|null", "2|b");
    assertThat(Read.head(folder)).containsExactly("1|null|null", "2|b|null");
    assertThat(Read.fingerprint(folder)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"2, parquet", "3, parquet", "2, orc", "2, avro"})
  void everyOffsetIsRightAcrossRowGroupsAndDeletes(String version, String format)
      throws IOException {
    IcebergFixture table =
        IcebergFixture.create(
            folder,
            "format-version",
            version,
            "write.format.default",
            format,
            "write.parquet.row-group-size-bytes",
            "1000");
    table.appendTo("main", IntStream.range(0, 1000).mapToObj(i -> row(i, "n" + i % 7)).toList());
    table.deletePositions(0, 99, 100, 101, 555, 999);
    table.deleteWhere("name", "n3");
    table.append(row(5000, "n3"));
    Version head = table.open().resolve(Selector.LATEST);
    List<List<Object>> rows = Read.rows(head);

    assertThat(Read.lines(head)).containsExactlyInAnyOrderElementsOf(table.libraryLines());
    assertThat(Scans.estimate(head.splits()).exact()).isFalse();
    assertThat(Scans.count(head.splits(), new Progress())).isEqualTo(rows.size());
    for (int offset = 0; offset < rows.size(); offset += offset < 100 ? 7 : 53) {
      assertThat(Read.all(Rows.stream(head, Query.all(head.schema()), offset, 1, new Progress())))
          .containsExactly(rows.get(offset));
    }
    assertThat(
            Read.all(
                Rows.stream(head, Query.all(head.schema()), rows.size() - 1, 5, new Progress())))
        .containsExactly(row(5000, "n3"));
  }

  @Test
  void equalityDeletesStillCountAfterTheirColumnIsDropped() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"), row(2, null), row(3, "c"));
    table.deleteWhere("name", null);
    table.dropColumn("name");

    assertThat(Read.head(folder)).containsExactly("1", "3");
  }

  @Test
  void aMissingOrTruncatedFileIsNamedAndOtherSnapshotsStayReadable() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    long first = table.append(row(1, "a"));
    table.overwrite(row(2, "b"));
    Path file = Path.of(table.dataFiles().get(0).location());

    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 20));
    assertThatThrownBy(() -> Read.head(folder))
        .isInstanceOf(VarveException.class)
        .hasMessageContaining(file.getFileName().toString());
    Files.delete(file);
    assertThatThrownBy(() -> Read.head(folder))
        .hasMessageContaining("missing")
        .hasMessageContaining(file.toString());
    assertThat(Read.at(folder, first)).containsExactly("1|a");
  }

  @Test
  void aTimeFollowsTheLogThroughAPointerRollback() throws InterruptedException {
    IcebergFixture table = IcebergFixture.create(folder);
    long good = table.append(row(1, "a"));
    long bad = table.append(row(2, "b"));
    Thread.sleep(2);
    table.table().manageSnapshots().rollbackTo(good).commit();
    History history = table.open().history();
    Instant badTime = history.find(SnapshotId.of(bad)).orElseThrow().time();

    assertThat(history.log("main").headAt(badTime)).contains(SnapshotId.of(bad));
    assertThat(history.log("main").headAt(badTime.plusSeconds(3600))).contains(SnapshotId.of(good));
    assertThat(history.isUndone(SnapshotId.of(bad))).isTrue();
    assertThat(history.rewinds())
        .containsExactly(new Rewind(SnapshotId.of(bad), SnapshotId.of(good), null));
  }

  @Test
  void aTimeInAGapThatExpiryLeftIsAnError() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"));
    table.append(row(2, "b"));
    table.append(row(3, "c"));
    Instant expired = table.open().history().snapshots().get(1).time();
    table.editMetadata(
        json ->
            Stream.of("snapshots", "snapshot-log").forEach(list -> json.withArray(list).remove(1)));

    assertThatThrownBy(() -> table.open().resolve(new Selector.AsOf(expired, Times.UTC, "main")))
        .hasMessageContaining("has expired");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2"})
  void orderComesFromTheLineageAndAnEarlyClockIsMarked(String version) throws IOException {
    IcebergFixture table = IcebergFixture.create(folder, "format-version", version);
    long first = table.append(row(1, "a"));
    long second = table.append(row(2, "b"));
    backdate(table, 1);
    table.editMetadata(
        json -> json.withArray("snapshots").add(json.withArray("snapshots").remove(0)));
    var snapshots = table.open().history().snapshots();

    assertThat(snapshots)
        .extracting(snapshot -> snapshot.id().number())
        .containsExactly(first, second);
    assertThat(snapshots.get(0).warnings()).isEmpty();
    assertThat(snapshots.get(1).warnings())
        .singleElement()
        .asString()
        .contains("not later than its parent's", "v" + version + " allows that");
  }

  @Test
  void onV4TheMarkSaysWhetherTheRuleApplies() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder, "format-version", "3");
    table.append(row(1, "a"));
    table.append(row(2, "b"));
    table.editMetadata(json -> json.put("location", "file:" + folder));
    table.table().updateProperties().set("format-version", "4").commit();
    table.append(row(3, "c"));
    table.append(row(4, "d"));
    IntStream.rangeClosed(1, 3).forEach(i -> backdate(table, i));
    table.editMetadata(json -> ((ObjectNode) json.at("/snapshots/3")).remove("parent-snapshot-id"));
    var snapshots = table.open().history().snapshots();

    assertThat(snapshots.get(1).warnings())
        .singleElement()
        .asString()
        .contains("before the upgrade to Iceberg v4");
    assertThat(snapshots.get(2).warnings())
        .singleElement()
        .asString()
        .contains("made under Iceberg v4");
    assertThat(snapshots.get(3).warnings()).singleElement().asString().contains("root snapshot");
    assertThat(Read.head(folder)).hasSize(4);
    Rollbacks.assertRefused(folder, snapshots.get(0).id().number(), "v4");

    for (MetadataFile old : new MetadataFolder(folder).files().stream().skip(1).toList()) {
      Files.delete(old.path());
    }
    assertThat(table.open().history().snapshots().get(2).warnings())
        .singleElement()
        .asString()
        .contains("does not tell");
  }

  @Test
  void theRemovalThatBeginsAnOverwriteIsIntermediate() throws InterruptedException {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"));
    Thread.sleep(2);
    Transaction overwrite = table.table().newTransaction();
    overwrite.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    overwrite.newAppend().commit();
    overwrite.commitTransaction();
    table.overwrite();
    table.append(row(2, "b"));
    var snapshots = table.open().history().snapshots();

    assertThat(snapshots)
        .extracting(snapshot -> snapshot.intermediate() != null)
        .containsExactly(false, true, false, false, false);
    assertThat(Rollbacks.plan(folder, snapshots.get(1).id().number()).preview().warnings())
        .anyMatch(text -> text.contains("only half of a change"));
  }

  @Test
  void aCompactionThatLeavesDeadDeletesDoesNotLookLikeLostRows() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"), row(2, "b"), row(3, "c"));
    table.deletePositions(0);
    RewriteFiles rewrite =
        table
            .table()
            .newRewrite()
            .validateFromSnapshot(table.head())
            .deleteFile(table.dataFiles().get(0));
    table.write(List.of(row(2, "b"), row(3, "c"))).forEach(rewrite::addFile);
    rewrite.commit();
    table.append(row(4, "d"));

    assertThat(table.open().history().snapshots())
        .extracting(snapshot -> snapshot.figures().rows().value())
        .containsExactly(3L, 2L, 2L, 3L);
  }

  @Test
  void aChangeOfPartitioningIsReportedButARenamedSourceIsNone() {
    IcebergFixture table = IcebergFixture.create(folder);
    long flat = table.append(row(1, "a"));
    table.table().updateSpec().addField(Expressions.truncate("name", 2)).commit();
    long partitioned = table.append(row(2, "b"));
    table.renameColumn("name", "label");
    var opened = table.open();

    Comparison change =
        Comparison.between(opened.resolve(Read.id(flat)), opened.resolve(Read.id(partitioned)));
    assertThat(change.partitioningBefore() + " -> " + change.partitioningAfter())
        .isEqualTo("unpartitioned -> truncate[2](name)");
    assertThat(change.partitioningChanged()).isTrue();
    assertThat(
            Comparison.between(
                    opened.resolve(Read.id(partitioned)), opened.resolve(Selector.LATEST))
                .partitioningChanged())
        .isFalse();
  }

  private static void backdate(IcebergFixture table, int index) {
    try {
      table.editMetadata(
          json ->
              ((ObjectNode) json.at("/snapshots/" + index))
                  .put(
                      "timestamp-ms",
                      json.at("/snapshots/" + (index - 1) + "/timestamp-ms").asLong() - 5));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
