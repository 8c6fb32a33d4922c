package dev.varve.model.format.iceberg;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Times;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackPreview;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.Size;
import dev.varve.model.storage.SafeFiles;
import dev.varve.model.types.SchemaChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergRollbackTest {
  @TempDir Path root;

  private Path folder() {
    return root.resolve("t");
  }

  @ParameterizedTest
  @CsvSource({"1, none", "2, gzip", "3, none"})
  void theRestoredRowsOutliveEveryStepOfExpiry(String version, String codec) throws IOException {
    IcebergFixture table =
        IcebergFixture.create(
            folder(), "format-version", version, "write.metadata.compression-codec", codec);
    table.append(row(1, "a"));
    long good = table.append(row(2, "b"));
    long bad = table.overwrite(row(9, "z"));

    long restored = Rollbacks.to(folder(), good);

    assertThat(table.head()).isEqualTo(restored);
    assertThat(Read.at(folder(), bad)).containsExactly("9|z");
    table.append(row(3, "c"));
    for (int kept = 4; kept >= 1; kept--) {
      table.expireAllBut(kept);
      assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "2|b", "3|c");
    }
  }

  @Test
  void thePreviewTellsWhatGoesAndWritesNothing() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    long good = table.append(row(1, "a"), row(2, "b"));
    long deleted = table.deleteWhere("id", 1);
    table.addColumn("extra");
    long appended = table.append(row(3, "c", "x"), row(4, "d", "y"));
    var before = Read.fingerprint(folder());

    RollbackPreview preview = Rollbacks.plan(folder(), good).preview();

    assertThat(preview.route().undone())
        .extracting(snapshot -> snapshot.id().number())
        .containsExactly(appended, deleted);
    assertThat(preview.before()).isEqualTo(new Size(Count.exactly(3), 2L));
    assertThat(preview.after()).isEqualTo(new Size(Count.exactly(2), 1L));
    assertThat(preview.schemaChanges())
        .extracting(SchemaChange::describe)
        .containsExactly("extra (string) is dropped");
    assertThat(preview.undoWindow()).contains("not before");
    assertThat(Read.fingerprint(folder())).isEqualTo(before);
  }

  @Test
  void aKeyDeletedAndInsertedAgainComesBackOnce() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    table.append(row(1, "old"));
    table.deleteWhere("id", 1);
    long good = table.append(row(1, "new"));
    table.overwrite();

    Rollbacks.to(folder(), good);
    table.expireAllBut(1);

    assertThat(table.libraryLines()).containsExactly("1|new");
  }

  @Test
  void theSchemaGoesBackAndUndoBringsEvenALaterOneAgain() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    table.table().updateSpec().addField("id").commit();
    long good = table.append(row(1, "a"));
    table
        .table()
        .updateSchema()
        .updateColumn("id", Types.LongType.get())
        .deleteColumn("name")
        .addColumn("extra", Types.StringType.get())
        .commit();
    long wide = table.append(row(5_000_000_000L, "x"));
    table.addColumn("last");
    table.table().updateProperties().set("write.metadata.metrics.column.extra", "full").commit();
    table.table().replaceSortOrder().asc("extra").commit();

    Rollbacks.to(folder(), good);

    assertThat(table.table().schema().asStruct()).isEqualTo(IcebergFixture.ID_AND_NAME.asStruct());
    assertThat(table.libraryLines()).containsExactly("1|a");
    assertThat(Read.at(folder(), wide)).containsExactly("1|null", "5000000000|x");
    table.table().updateProperties().set("still", "writable").commit();

    Rollbacks.undo(folder());

    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|null|null", "5000000000|x|null");
    assertThat(table.table().properties())
        .containsEntry("write.metadata.metrics.column.extra", "full");
    assertThat(table.table().sortOrder().isSorted()).isTrue();
  }

  @Test
  void aRollbackToTheHeadTakesBackASchemaChangeAndReusesNoFieldId() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    long head = table.append(row(1, "a"));
    Rollbacks.assertRefused(folder(), head, "nothing to roll back");
    table.dropColumn("name");
    table.addColumn("extra");

    Rollbacks.to(folder(), head);
    table.addColumn("next");

    assertThat(table.libraryLines()).containsExactly("1|a|null");
    assertThat(table.table().schema().findField("next").fieldId()).isEqualTo(4);
  }

  @Test
  void aLaterPartitionColumnIsRefusedOrKeptAsOptional() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    long good = table.append(row(1, "a"));
    table.addColumn("region");
    table.table().updateSpec().addField("region").commit();
    table.append(row(2, "b", "north"));
    Rollbacks.assertRefused(folder(), good, "partitioned by region");

    Rollbacks.to(folder(), good, Consent.KEEP_PARTITION_COLUMNS);
    table.append(row(3, "c", "south"));

    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a|null", "3|c|south");
  }

  @Test
  void aBranchGoesBackAloneAndOnlyUnderTheSameSchema() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    long fork = table.append(row(1, "a"));
    table.table().manageSnapshots().createBranch("dev", fork).commit();
    long onDev = table.appendTo("dev", List.of(row(2, "b")));
    table.append(row(3, "c"));

    Rollbacks.plan(folder(), RollbackRequest.to(Read.id(fork)).on("dev"))
        .commit(CommitOptions.NONE);

    var after = table.open();
    Instant undoneTime = after.history().find(SnapshotId.of(onDev)).orElseThrow().time();
    assertThat(Read.lines(after.resolve(new Selector.Head("dev")))).containsExactly("1|a");
    assertThat(Read.lines(after.resolve(new Selector.AsOf(undoneTime, Times.UTC, "dev"))))
        .containsExactly("1|a", "2|b");
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "3|c");
    table.addColumn("extra");
    Rollbacks.assertRefused(folder(), RollbackRequest.to(Read.id(onDev)).on("dev"), "share one");
    Rollbacks.plan(
            folder(), RollbackRequest.to(Read.id(onDev)).on("dev").with(Set.of(Consent.ROWS_ONLY)))
        .commit(CommitOptions.NONE);
    assertThat(Read.lines(table.open().resolve(new Selector.Head("dev"))))
        .containsExactly("1|a|null", "2|b|null");
  }

  @Test
  void theTagKeepsUndoPossibleThroughExpiryAndTheMarkHasItsStoredForm() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    long good = table.append(row(1, "a"));
    long bad = table.overwrite(row(2, "b"));
    table.editMetadata(
        json ->
            ((ObjectNode) json.at("/snapshots/1"))
                .put("timestamp-ms", Instant.now().minus(Duration.ofDays(30)).toEpochMilli()));

    CommitResult result =
        Rollbacks.plan(folder(), good).commit(new CommitOptions(" in \"cents\" ", 7));

    assertThat(table.table().currentSnapshot().summary())
        .containsAllEntriesOf(
            Map.of(
                "varve.rollback.version",
                "1",
                "varve.rollback.snapshot",
                "" + result.snapshot(),
                "varve.rollback.target",
                "" + good,
                "varve.rollback.previous-head",
                "" + bad,
                "varve.rollback.reason",
                "in \"cents\"",
                "total-records",
                "1"));
    table.expireAllBut(1);
    assertThat(table.table().refs().get(result.keptAsTag()).snapshotId()).isEqualTo(bad);
    Rollbacks.undo(folder());
    assertThat(table.libraryLines()).containsExactly("2|b");
  }

  @Test
  void aCopyIsWrittenUnderTheRecordedLocationAndTheOriginalIsUntouched() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder());
    long good = table.append(row(1, "a"));
    table.append(row(2, "b"));
    Path copy = Read.copy(folder(), root.resolve("the-copy"));
    var original = Read.fingerprint(folder());

    RollbackPlan plan = Rollbacks.plan(copy, good);
    CommitResult result = plan.commit(CommitOptions.NONE);

    assertThat(plan.preview().warnings()).anyMatch(text -> text.contains("If this is a copy"));
    assertThat(result.notes()).anyMatch(text -> text.contains("If this is a copy"));
    assertThat(Read.fingerprint(folder())).isEqualTo(original);
    SafeFiles.discardTree(folder());
    Files.move(copy, folder());
    assertThat(table.libraryLines()).containsExactly("1|a");
    assertThat(folder().resolve("metadata/version-hint.text")).hasContent("4");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void randomHistoriesMatchASimpleModel(int seed) throws IOException {
    Random random = new Random(seed);
    IcebergFixture table = IcebergFixture.create(folder(), "format-version", "" + (2 + seed % 2));
    Map<Long, List<String>> model =
        new HashMap<>(Map.of(table.append(row(0, "v")), List.of("0|v")));
    for (int step = 1; step <= 20; step++) {
      List<String> rows = new ArrayList<>(model.get(table.head()));
      var snapshots = table.open().history().snapshots();
      long other = snapshots.get(random.nextInt(snapshots.size())).id().number();
      switch (random.nextInt(7)) {
        case 0 -> model.put(table.overwrite(row(step, "v")), List.of(step + "|v"));
        case 1 -> {
          int id = random.nextInt(step);
          rows.remove(id + "|v");
          model.put(table.deleteWhere("id", id), rows);
        }
        case 2 -> table.expireAllBut(1 + random.nextInt(3));
        case 3 -> table.table().manageSnapshots().createTag("tag" + step, other).commit();
        case 4, 5 ->
            model.put(
                other == table.head() ? other : Rollbacks.to(folder(), other), model.get(other));
        default -> {
          rows.add(step + "|v");
          model.put(table.append(row(step, "v")), rows);
        }
      }
      for (var snapshot : table.open().history().snapshots()) {
        assertThat(Read.at(folder(), snapshot.id().number()))
            .as("step %d", step)
            .containsExactlyInAnyOrderElementsOf(model.get(snapshot.id().number()));
      }
    }
  }
}
