package dev.varve.model.proofs;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.varve.model.Fixture;
import dev.varve.model.FormatVersion1;
import dev.varve.model.Kinds;
import dev.varve.model.Read;
import dev.varve.model.Repairs;
import dev.varve.model.Rollbacks;
import dev.varve.model.Scripts;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.PartlyWrittenException;
import dev.varve.model.api.write.Plan;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.diff.RowChange;
import dev.varve.model.ops.repair.Repair;
import dev.varve.model.storage.Faults;
import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Fails each file operation of each kind of write in turn. */
class FaultsTest {
  private static final CommitOptions KEEPING = new CommitOptions("why", 7);

  enum Write {
    ROLLBACK,
    UNDO,
    INSERT,
    REPLACE,
    OVERWRITE,
    REVERT,
    RESTORE_ROWS,
    BRANCH_ROLLBACK,
    CREATE_BRANCH,
    CREATE_TAG,
    DELETE_BRANCH,
    DELETE_TAG
  }

  @TempDir Path root;
  private Path folder;
  private Fixture table;
  private long good;
  private long bad;
  private final List<Plan<?>> plans = new ArrayList<>();

  static Stream<Arguments> writes() {
    List<Kinds> kinds =
        Proofs.FULL
            ? List.of(Kinds.ICEBERG, Kinds.PAIMON, Kinds.PAIMON_DYNAMIC, Kinds.DELTA)
            : List.of(Kinds.ICEBERG, Kinds.PAIMON, Kinds.DELTA);
    return kinds.stream()
        .flatMap(
            kind ->
                Arrays.stream(Write.values())
                    .filter(
                        write -> kind != Kinds.DELTA || !write.name().matches(".*(BRANCH|TAG).*"))
                    .map(write -> Arguments.of(kind, write)));
  }

  @ParameterizedTest
  @MethodSource("writes")
  void theTableIsOldOrNewAndVarveSaysWhich(Kinds kind, Write write) throws IOException {
    Proofs.assumeChosen(kind);
    create(kind);
    Runnable commit = plan(write);
    Path start = Read.copy(folder, root.resolve("start"));
    String before = Proofs.state(folder);
    int operations = syncsBeforePublishing(commit);
    String after = Proofs.state(folder);
    assertThat(after).isNotEqualTo(before);

    Map<String, Integer> tally = new HashMap<>();
    Random random = new Random(write.name().hashCode());
    for (Faults.Kind fault : Faults.Kind.values()) {
      for (int failing :
          Proofs.FULL
              ? IntStream.range(0, operations).toArray()
              : random.ints(1, 0, operations).toArray()) {
        reset(start);
        Throwable failure;
        try (Faults faults = Faults.at(failing, fault)) {
          failure = catchThrowable(commit::run);
        }
        String what = fault + " at " + failing + " gave " + failure;
        if (failure instanceof PartlyWrittenException) {
          assertThat(Proofs.finish(folder)).as(what).isTrue();
        } else if (failure != null) {
          assertThat(failure)
              .as(what)
              .isExactlyInstanceOf(VarveException.class)
              .hasMessageContaining("unchanged");
        }
        boolean written = failure == null || failure instanceof PartlyWrittenException;
        assertThat(Proofs.state(folder)).as(what).isEqualTo(written ? after : before);
        assertThat(table.open().writer().unfinished()).as(what).isEmpty();
        Proofs.assertTheLibraryAgrees(table);
        tally.merge(failure == null ? "new" : written ? "finished" : "old", 1, Integer::sum);
      }
    }
    Proofs.report("faults " + kind + " " + write, tally);
  }

  @ParameterizedTest
  @EnumSource(names = {"ICEBERG", "PAIMON", "DELTA"})
  void withoutHardLinksNothingIsWritten(Kinds kind) throws IOException {
    create(kind);
    var untouched = Read.fingerprint(folder);
    for (Write write : List.of(Write.ROLLBACK, Write.REPLACE)) {
      try (Faults faults = Faults.withoutHardLinks()) {
        assertThatThrownBy(plan(write)::run).hasMessageContainingAll("unchanged", "hard links");
      }
      assertThat(Read.fingerprint(folder)).isEqualTo(untouched);
    }
  }

  @Test
  void finishingARollbackAndReleasingItsGuardsCanBeTriedAgain() throws IOException {
    folder = root.resolve("t");
    table = FormatVersion1.paimon("append", folder);
    table.expireAllBut(1);

    Files.delete(folder.resolve("schema/schema-2"));
    Path start = Read.copy(folder, root.resolve("start"));
    Runnable steps =
        () -> {
          Proofs.finish(folder);
          table.open().writer().guards().release().ifPresent(step -> step.write().run());
        };
    int operations = syncsBeforePublishing(steps);
    String finished = Proofs.state(folder);
    assertThat(finished).contains("main[id, name][1|a, 2|b]");
    for (int failing = 0; failing < operations; failing++) {
      for (Faults.Kind fault : Faults.Kind.values()) {
        reset(start);
        try (Faults faults = Faults.at(failing, fault)) {
          assertThat(Optional.ofNullable(catchThrowable(steps::run)).stream())
              .allMatch(VarveException.class::isInstance);
        }
        steps.run();
        assertThat(Proofs.state(folder)).isEqualTo(finished);
        assertThat(table.open().writer().guards().list()).isEmpty();
      }
    }
  }

  @Test
  void makingABranchAndMainSafeCanBeTriedAgain() throws IOException {
    folder = root.resolve("t");
    PaimonFixture main = FormatVersion1.paimon("branch", folder);
    Path start = Read.copy(folder, root.resolve("start"));
    Runnable secure =
        () -> main.open().writer().guards().secure().ifPresent(step -> step.write().run());
    int operations = syncsBeforePublishing(secure);
    String safe = Proofs.state(folder);

    for (int failing = 0; failing < operations; failing += Proofs.FULL ? 1 : 7) {
      reset(start);
      try (Faults faults = Faults.at(failing, Faults.Kind.DISK_GONE)) {
        assertThat(Optional.ofNullable(catchThrowable(secure::run)).stream())
            .allMatch(VarveException.class::isInstance);
      }
      secure.run();
      main.cleanUp();
      assertThat(Proofs.state(folder).lines().skip(1))
          .containsExactlyElementsOf(safe.lines().skip(1).toList());
    }
  }

  private void create(Kinds kind) {
    folder = root.resolve("t");
    table = kind.create(folder);
    good = table.append(row(1, "a"), row(2, "b"), row(3, "c"));
    bad = table.overwrite(row(1, "a"), row(2, "x"));
    table.addColumn("note");
    table.append(row(4, "d", "n"));
  }

  /** The plan is made once, since the folder is put back exactly as it saw it. */
  private Runnable plan(Write write) {
    return switch (write) {
      case ROLLBACK -> committing(Rollbacks.plan(folder, good));
      case UNDO -> {
        Rollbacks.to(folder, good);
        yield committing(Rollbacks.plan(folder, RollbackRequest.undo()));
      }
      case INSERT -> committing(Scripts.on(folder).plan("INSERT INTO t VALUES (5, 'e', NULL)"));
      case REPLACE ->
          committing(
              Scripts.on(folder).plan("INSERT INTO t REPLACE WHERE id = 2 VALUES (2, 'y', NULL)"));
      case OVERWRITE ->
          committing(Scripts.on(folder).plan("INSERT OVERWRITE t VALUES (5, 'e', NULL)"));
      case REVERT -> committing(Repairs.plan(folder, Repairs.of(folder, bad)));
      case RESTORE_ROWS ->
          committing(
              Repairs.plan(
                  folder,
                  new Repair(
                      "main",
                      new Repair.SomeRows(
                          table.open().resolve(Read.id(good)),
                          table.open().resolve(Read.id(bad)),
                          (progress, action) -> action.accept(new RowChange(row(3, "c"), null))),
                      null,
                      false)));
      case BRANCH_ROLLBACK -> {
        ref("dev", Ref.Kind.BRANCH, false).run();
        Scripts.on(folder).run("INSERT INTO t FOR BRANCH 'dev' (id) VALUES (9)");
        yield committing(
            Rollbacks.plan(
                folder,
                RollbackRequest.to(new Selector.Id(good, "dev"))
                    .on("dev")
                    .with(Set.of(Consent.ROWS_ONLY))));
      }
      case CREATE_BRANCH -> ref("dev", Ref.Kind.BRANCH, false);
      case CREATE_TAG -> ref("q1", Ref.Kind.TAG, false);
      case DELETE_BRANCH -> {
        ref("dev", Ref.Kind.BRANCH, false).run();
        yield ref("dev", Ref.Kind.BRANCH, true);
      }
      case DELETE_TAG -> {
        ref("q1", Ref.Kind.TAG, false).run();
        yield ref("q1", Ref.Kind.TAG, true);
      }
    };
  }

  private Runnable committing(Plan<?> plan) {
    plans.add(plan);
    return () -> plan.commit(plan.preview().canKeep() ? KEEPING : CommitOptions.NONE);
  }

  @AfterEach
  void closePlans() {
    plans.forEach(Plan::close);
  }

  private Runnable ref(String name, Ref.Kind kind, boolean deletes) {
    Table open = table.open();
    Ref ref =
        open.history().refs().stream()
            .filter(known -> known.name().equals(name))
            .findFirst()
            .orElseGet(() -> new Ref(name, kind, open.resolve(Read.id(good)).snapshot().id()));
    return open.writer().planRef(new RefChange(ref, deletes), Set.of())::commit;
  }

  /** Runs the write, and gives the number of its operations. */
  private static int syncsBeforePublishing(Runnable write) {
    List<String> operations = new ArrayList<>();
    Set<Path> unsynced = new HashSet<>();
    List<Path> publishedEarly = new ArrayList<>();
    try (Faults watching =
        Faults.watching(
            (operation, file) -> {
              operations.add(operation);
              switch (operation) {
                case "create", "write" -> unsynced.add(file);
                case "sync", "delete" -> unsynced.remove(file);
                case "link", "move" -> publishedEarly.addAll(unsynced);
                default -> {}
              }
            })) {
      write.run();
    }
    assertThat(publishedEarly).isEmpty();
    assertThat(operations).containsAnyOf("link", "move");
    return operations.size();
  }

  private void reset(Path start) throws IOException {
    SafeFiles.discardTree(folder);
    Read.copy(/* folder= */ start, /* target= */ folder);
  }
}
