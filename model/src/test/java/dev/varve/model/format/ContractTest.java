package dev.varve.model.format;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.ops.diff.Comparison;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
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
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every adapter must do. */
@ParameterizedClass
@EnumSource(Fixture.Format.class)
class ContractTest {
  @TempDir Path root;

  private final Fixture.Format format;
  Fixture table;
  long good;
  private Path folder;
  private long bad;

  ContractTest(Fixture.Format format) {
    this.format = format;
  }

  Fixture create(Fixture.Format kind) {
    return kind.create(root.resolve("t"));
  }

  @BeforeEach
  void aGoodLoadAndABadOneWithANewColumn() {
    table = create(format);
    folder = table.folder();
    table.append(row(1, "a"));
    good = table.append(row(2, null), row(3, ""));
    table.addColumn("extra");
    bad = table.overwrite(row(9, "z", "x"));
  }

  @Test
  void eachSnapshotHasItsOwnRowsAndSchemaAndLookingWritesNothing() throws IOException {
    var before = Read.fingerprint(folder);
    Table opened = table.open();
    Version past = opened.resolve(Read.id(good));

    assertThat(Read.lines(past)).containsExactlyInAnyOrder("1|a", "2|null", "3|");
    assertThat(Read.lines(opened.resolve(Selector.LATEST))).containsExactly("9|z|x");
    assertThat(
            opened.resolve(new Selector.AsOf(past.snapshot().time(), Times.UTC, "main")).snapshot())
        .isEqualTo(past.snapshot());
    assertThat(Comparison.between(past, opened.resolve(Read.id(bad))).schema().tally())
        .isEqualTo("1 added");
    assertThat(past.snapshot().figures().rows()).isEqualTo(Count.exactly(3));
    assertThat(past.contents().files())
        .extracting(TableFile::records)
        .containsExactlyInAnyOrder(1L, 2L);
    assertThat(Rollbacks.plan(folder, good).preview().after().rows()).isEqualTo(Count.exactly(3));
    assertThat(Read.fingerprint(folder)).isEqualTo(before);
  }

  @Test
  void anyColumnsFromAnyOffset() {
    table.addColumn("late");
    Version past = table.open().resolve(Read.id(good));
    Version head = table.open().resolve(Selector.LATEST);
    List<List<Object>> rows = Read.rows(past);

    for (int offset = 0; offset <= rows.size(); offset++) {
      assertThat(Read.all(Rows.stream(past, Query.all(past.schema()), offset, 9, new Progress())))
          .isEqualTo(rows.subList(offset, rows.size()));
    }
    assertThat(
            Read.lines(
                head,
                Query.all(head.schema())
                    .select(List.of(head.schema().column("extra"), head.schema().column("id")))))
        .containsExactly("x|9");
    assertThat(
            Read.lines(
                head, Query.all(head.schema()).select(List.of(head.schema().column("late")))))
        .containsExactly("null");
  }

  @Test
  void aCopyWithAnAwkwardNameReadsAndRollsBackOnItsOwn() throws IOException {
    Path copy = Read.copy(folder, folder.resolveSibling("é [1] 50%20 #x a=b:c"));
    SafeFiles.discardTree(folder);

    Rollbacks.to(copy.resolve(table.commitFolder().getFileName()), good);

    assertThat(Read.head(copy)).containsExactlyInAnyOrder("1|a", "2|null", "3|");
  }

  @Test
  void aRollbackIsOneLaterSnapshotThatKeepsHistoryAndCanBeUndone() throws IOException {
    Instant future = Instant.now().plus(Duration.ofMinutes(10)).truncatedTo(ChronoUnit.MILLIS);
    table.dateHead(future);
    Table before = table.open();

    CommitResult result = Rollbacks.plan(folder, good).commit(new CommitOptions("why", 0));

    History history = before.newer().orElseThrow().history();
    Snapshot written = history.head("main").orElseThrow();
    assertThat(history.snapshots()).hasSize(before.history().snapshots().size() + 1);
    assertThat(
            List.of(
                written.id(),
                written.time(),
                written.rollback().target().number(),
                written.rollback().reason()))
        .isEqualTo(List.of(result.snapshot(), future.plusMillis(1), good, "why"));
    assertThat(history.isUndone(written.rollback().previousHead())).isTrue();
    assertThat(table.libraryLines()).containsExactlyInAnyOrder("1|a", "2|null", "3|");
    assertThat(Read.lines(before.resolve(Selector.LATEST)))
        .isEqualTo(Read.at(folder, bad))
        .containsExactly("9|z|x");

    Rollbacks.undo(folder);
    assertThat(table.libraryLines()).containsExactly("9|z|x");
  }

  @Test
  void theRestoredRowsOutliveLaterWritesAndEveryStepOfCleanup() throws IOException {
    Rollbacks.to(folder, good);
    table.append(row(4, "d"));

    for (int kept = 5; kept >= 1; kept--) {
      table.expireAllBut(kept);
      assertThat(table.libraryLines())
          .containsExactlyInAnyOrder("1|a", "2|null", "3|", "4|d")
          .containsExactlyInAnyOrderElementsOf(Read.head(folder));
    }
  }

  @Test
  void whatCannotBeFoundIsRefusedWithTheValidRange() throws IOException {
    Rollbacks.assertRefused(folder, 4242, "no snapshot 4242", "to " + bad);
    Rollbacks.assertRefused(
        folder,
        RollbackRequest.to(new Selector.AsOf(Instant.EPOCH, Times.UTC, "main")),
        "does not reach back",
        "Choose a time from");
    Rollbacks.assertRefused(folder, RollbackRequest.to(Read.id(good)).on("dev"), "no branch");
    Rollbacks.assertRefused(folder, RollbackRequest.undo(), "no rollback to undo");
    Rollbacks.assertRefused(folder, bad, "nothing to roll back");
  }

  @Test
  void aMissingFileIsNamedEvenIfItWentAfterThePreview() throws IOException {
    RollbackPlan earlier = Rollbacks.plan(folder, good);
    Path file =
        folder.resolve(table.open().resolve(Read.id(good)).contents().files().get(0).path());
    Files.delete(file);
    var before = Read.fingerprint(folder);

    assertThatThrownBy(() -> earlier.commit(CommitOptions.NONE))
        .hasMessageContaining(file.toString());
    assertThat(Read.fingerprint(folder)).isEqualTo(before);
    Rollbacks.assertRefused(folder, good, file.toString());
    assertThat(table.open().resolve(Read.id(good)).schema().names()).containsExactly("id", "name");
    assertThatThrownBy(() -> Read.at(folder, good))
        .isInstanceOf(VarveException.class)
        .hasMessageContainingAll("missing", file.getFileName().toString());
  }

  @Test
  void aReadOnlyFolderIsRefused() throws IOException {
    Files.setPosixFilePermissions(
        table.commitFolder(), PosixFilePermissions.fromString("r-xr-xr-x"));
    Rollbacks.assertRefused(folder, good, "read-only");
  }

  @Test
  void aCommitOrASchemaChangeSinceThePreviewStopsIt() throws IOException {
    for (Runnable other :
        List.<Runnable>of(() -> table.append(row(5, "e", "y")), () -> table.addColumn("more"))) {
      RollbackPlan plan = Rollbacks.plan(folder, good);
      other.run();
      var before = Read.fingerprint(folder);

      assertThat(table.open().state()).isNotEqualTo(plan.preview().state());
      assertThatThrownBy(() -> plan.commit(CommitOptions.NONE))
          .isInstanceOf(TableMovedException.class);
      assertThat(Read.fingerprint(folder)).isEqualTo(before);
    }
  }

  @Test
  void ofRacingRollbacksExactlyOneWinsAndTheOthersLeaveNothing() throws Exception {
    Path alone = Read.copy(folder, folder.resolveSibling("alone"));
    Rollbacks.to(alone, good);
    CyclicBarrier start = new CyclicBarrier(4);
    List<Callable<Boolean>> racers =
        Stream.generate(() -> Rollbacks.plan(folder, good))
            .limit(4)
            .<Callable<Boolean>>map(
                plan ->
                    () -> {
                      start.await();
                      try {
                        return plan.commit(CommitOptions.NONE) != null;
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
    assertThat(Read.files(folder)).hasSameSizeAs(Read.files(alone));
    table.expireAllBut(1);
    assertThat(table.libraryLines()).hasSize(3);
  }
}
