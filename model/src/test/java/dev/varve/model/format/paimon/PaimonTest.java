package dev.varve.model.format.paimon;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.storage.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.apache.paimon.schema.SchemaChange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PaimonTest {
  @TempDir Path folder;

  @Test
  void branchesReuseNumbersAndHaveTheirOwnSchemas() throws IOException {
    PaimonFixture main = PaimonFixture.create(folder);
    PaimonFixture dev = main.branchFrom(main.append(row(1, "a")), "dev");
    main.table().createBranch("blank");
    dev.addColumn("extra");
    dev.append(row(2, "dev", "x"));
    main.append(row(2, "main"));
    main.append(row(3, "main"));
    Table table = Tables.open(folder.resolve("branch/branch-dev"));

    assertThat(Read.lines(table.resolve(new Selector.Id(2, "dev"))))
        .containsExactlyInAnyOrder("1|a|null", "2|dev|x");
    assertThat(Read.lines(table.resolve(Read.id(2)))).containsExactlyInAnyOrder("1|a", "2|main");
    assertThat(Read.lines(table.resolve(new Selector.Head("blank")))).isEmpty();
    assertThatThrownBy(() -> table.resolve(new Selector.Id(3, "dev")))
        .hasMessageContaining("no snapshot 3");
    Rollbacks.assertRefused(
        folder, RollbackRequest.to(new Selector.Id(2, "dev")), "one of its own");
  }

  @Test
  void aTagOutlivesItsSnapshotAndCanBeRestored() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder);
    table.table().createTag("old", table.append(row(1, "a")));
    table.overwrite(row(2, "b"));
    table.overwrite(row(3, "c"));
    table.expireAllBut(1);

    Rollbacks.plan(folder, RollbackRequest.to(new Selector.Tag("old"))).commit(CommitOptions.NONE);
    table.table().deleteTag("old");
    table.expireAllBut(1);

    assertThat(table.libraryLines()).containsExactly("1|a");
  }

  @Test
  void savedOptionsNeitherChooseTheSnapshotNorSetOffMaintenance() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder);
    table.branchFrom(table.append(row(1, "a")), "dev");
    table.append(row(2, "b"));
    table.append(row(3, "c"));
    Path schema = folder.resolve("schema/schema-0");
    Files.writeString(
        schema,
        Files.readString(schema)
            .replaceFirst(
                "\"options\" ?: ?\\{",
                """
                "options": {"scan.mode": "from-snapshot", "scan.snapshot-id": "1", "branch": "dev", "snapshot.num-retained.min": "1", "snapshot.num-retained.max": "1",
                "tag.automatic-creation": "process-time", "tag.default-time-retained": "1 ms", "commit.callbacks": "no.such.Class\"\
                """));
    Files.writeString(folder.resolve("snapshot/LATEST"), "1");
    assertThat(Read.head(folder)).hasSize(3);

    Rollbacks.to(folder, 2);

    assertThat(Read.head(folder)).containsExactlyInAnyOrder("1|a", "2|b");
    assertThat(Folders.names(folder.resolve("snapshot")))
        .filteredOn(name -> name.startsWith("snapshot-"))
        .hasSize(4);
    assertThat(Folders.names(folder.resolve("tag"))).containsExactly("tag-for-dev");
  }

  @Test
  void rowsThatWaitForACompactionAreNoRiddle() {
    PaimonFixture table =
        PaimonFixture.create(folder, "primary-key=id", "bucket=1", "deletion-vectors.enabled=true");
    table.append(row(1, "a"), row(2, "b"));
    Version appended = table.open().resolve(Read.id(1));

    assertThat(Read.lines(appended)).isEmpty();
    assertThat(appended.caveat().orElseThrow())
        .contains("2 new or changed rows", "next compaction");
    assertThat(table.open().resolve(Selector.LATEST).caveat()).isEmpty();
    assertThat(Rollbacks.plan(folder, 1).preview().warnings())
        .anyMatch(text -> text.contains("only half of a change"));
  }

  @Test
  void aChangedLayoutAndIcebergCompatibilityAreRefused() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder, "primary-key=id", "bucket=1");
    long good = table.append(row(1, "a"));
    table.append(row(2, "b"));
    table.alter(SchemaChange.setOption("fields.name.aggregate-function", "max"));
    Rollbacks.assertRefused(folder, good, "layout has changed", "fields.name.aggregate-function");
    table.alter(SchemaChange.setOption("bucket", "4"));
    Rollbacks.assertRefused(folder, good, "layout has changed", "bucket");
    table.alter(SchemaChange.setOption("metadata.iceberg.storage", "table-location"));
    Rollbacks.assertRefused(folder, good, "Iceberg compatibility");
  }

  @Test
  void aRollbackThatStoppedAfterItsSnapshotIsFinished() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder);
    long good = table.append(row(1, "a"));
    table.alter(SchemaChange.dropColumn("name"));
    table.addColumn("extra");
    table.append(row(2, "x"));
    Rollbacks.to(folder, good);
    assertThat(table.open().writer().unfinished()).isEmpty();
    Files.delete(folder.resolve("schema/schema-3"));
    assertThat(Read.head(folder)).containsExactly("1|null");

    table.open().writer().unfinished().get(0).write().run();

    assertThat(table.libraryLines()).containsExactly("1|a");
    assertThat(table.table().schema().highestFieldId()).isEqualTo(2);

    assertThat(table.open().writer().unfinished()).isEmpty();
  }

  @Test
  void paimonsOwnRollbackDoesNotInheritTheMark() throws Exception {
    PaimonFixture table = PaimonFixture.create(folder);
    table.append(row(1, "a"));
    table.append(row(2, "b"));
    long marked = Rollbacks.to(folder, 1);
    table.append(row(3, "c"));

    try (var commit = table.table().newCommit("other")) {
      commit.rollbackToAsLatest(
          org.apache.paimon.tag.Tag.fromJson(table.table().snapshot(marked).toJson()));
    }

    assertThat(table.open().history().head("main").orElseThrow().rollback()).isNull();
  }

  @Test
  void aFileThatACompactionMovedUpOutlivesARollbackAndTheNextCompaction(@TempDir Path place)
      throws IOException {
    PaimonFixture keyed = PaimonFixture.create(place, "primary-key=id", "bucket=1");
    long first = keyed.append(row(1, "a"));
    keyed.compact();
    for (int round = 0; round < 2; round++) {
      Rollbacks.to(place, first);
      keyed.compact();
      assertThat(keyed.libraryLines()).containsExactly("1|a");
    }
    keyed.expireAllBut(1);
    assertThat(keyed.libraryLines()).containsExactly("1|a");
  }

  @Test
  void aMillisecondWithTwoCommitsMeansTheLast() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder);
    Instant time = Instant.parse("2026-03-11T09:00:00Z");
    for (int id = 1; id <= 2; id++) {
      table.append(row(id, "a"));
      table.dateHead(time);
    }

    assertThat(Read.lines(table.open().resolve(new Selector.AsOf(time, Times.UTC, "main"))))
        .hasSize(2);
  }
}
