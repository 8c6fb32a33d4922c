package dev.varve.model.format.iceberg;

import static dev.varve.model.format.iceberg.IcebergFixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Times;
import dev.varve.model.rollback.Consent;
import dev.varve.model.rollback.RollbackOptions;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.rollback.RollbackResult;
import dev.varve.model.rollback.TableMovedException;
import dev.varve.model.table.Selector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IcebergRefusalTest {
  @TempDir Path folder;
  private IcebergFixture table;
  private long good;
  private Path goodFile;

  @BeforeEach
  void aBadOverwrite() throws IOException {
    table = IcebergFixture.create(folder);
    good = table.append(row(1, "a"));
    goodFile = Path.of(table.dataFiles().get(0).location());
    table.overwrite(row(2, "b"));
  }

  @Test
  void anUnknownIdOrTooEarlyATimeNamesTheValidRange() throws IOException {
    Rollbacks.assertRefused(folder, 42, "no snapshot 42", "from " + good, "to " + table.head());
    Rollbacks.assertRefused(
        folder,
        RollbackRequest.to(new Selector.AsOf(Instant.EPOCH, Times.UTC, "main")),
        "does not reach back to 1970-01-01 00:00:00.000 UTC",
        "Choose a time from");
  }

  @Test
  void undoNeedsARollbackAtTheHeadWhosePredecessorIsStillThere() throws IOException {
    Rollbacks.assertRefused(folder, RollbackRequest.undo(), "no rollback to undo");
    Rollbacks.to(folder, good);
    table.expireAllBut(2);
    Rollbacks.assertRefused(folder, RollbackRequest.undo(), "has expired");
  }

  @Test
  void aMissingFileIsNamedEvenIfItWentAfterThePreview() throws IOException {
    RollbackPlan earlier = Rollbacks.plan(folder, good);
    Files.delete(goodFile);

    Rollbacks.assertRefused(folder, good, goodFile.toString());
    assertThatThrownBy(() -> earlier.commit(RollbackOptions.NONE))
        .hasMessageContaining(goodFile.toString());
  }

  @Test
  void aDamagedHeadDoesNotBlockTheWayBack() throws IOException {
    Files.delete(Path.of(table.table().currentSnapshot().manifestListLocation()));

    Rollbacks.to(folder, good);

    assertThat(table.libraryLines()).containsExactly("1|a");
  }

  @Test
  void aReadOnlyFolder() throws IOException {
    Files.setPosixFilePermissions(
        folder.resolve("metadata"), PosixFilePermissions.fromString("r-xr-xr-x"));
    Rollbacks.assertRefused(folder, good, "read-only");
  }

  @Test
  void anEncryptedTable() throws IOException {
    table.editMetadata(
        json -> json.withObjectProperty("properties").put("encryption.key-id", "key"));
    Rollbacks.assertRefused(folder, good, "encrypted");
  }

  @Test
  void anOlderMetadataFile() {
    Path older = table.metadataFile();
    table.append(row(3, "c"));
    assertThatThrownBy(() -> Rollbacks.to(older, good))
        .hasMessageContaining("not the newest metadata file");
  }

  @Test
  void aCatalogsFolderUntilTheUserSaysThatThereIsNone() throws IOException {
    table.renameAsCatalog();
    Rollbacks.assertRefused(folder, good, "A catalog seems to manage");

    RollbackResult result =
        Rollbacks.plan(folder, good, Consent.NO_CATALOG).commit(RollbackOptions.NONE);

    assertThat(result.notes())
        .anyMatch(note -> note.contains("inferred") && note.contains("a catalog will not see"));
    assertThat(table.metadataFile().getFileName().toString())
        .matches("00004-[0-9a-f-]{36}\\.metadata\\.json");
    assertThat(folder.resolve("metadata/version-hint.text")).doesNotExist();
    assertThat(Read.head(folder)).containsExactly("1|a");
  }

  @Test
  void anyCommitSinceThePreview() throws IOException {
    for (Runnable other :
        List.<Runnable>of(
            () -> table.append(row(3, "c")),
            () -> table.addColumn("extra"),
            () -> table.expireAllBut(1))) {
      RollbackPlan plan = Rollbacks.plan(folder, good);
      other.run();
      var before = Read.fingerprint(folder);

      assertThatThrownBy(() -> plan.commit(RollbackOptions.NONE))
          .isInstanceOf(TableMovedException.class);
      assertThat(Read.fingerprint(folder)).isEqualTo(before);
    }
  }

  @Test
  void ofRacingRollbacksExactlyOneWinsAndTheOthersLeaveNothing() throws Exception {
    int files = Read.files(folder).size();
    CyclicBarrier start = new CyclicBarrier(4);
    List<Callable<Boolean>> racers =
        Stream.generate(() -> Rollbacks.plan(folder, good))
            .limit(4)
            .<Callable<Boolean>>map(
                plan ->
                    () -> {
                      start.await();
                      try {
                        return plan.commit(RollbackOptions.NONE) != null;
                      } catch (TableMovedException lost) {
                        return false;
                      }
                    })
            .toList();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Boolean> won = new ArrayList<>();
    for (Future<Boolean> outcome : threads.invokeAll(racers)) {
      won.add(outcome.get());
    }
    threads.shutdown();

    assertThat(won).containsOnlyOnce(true);
    // A manifest list and a metadata file come, and the hint's checksum goes.
    assertThat(Read.files(folder)).hasSize(files + 1);
  }
}
