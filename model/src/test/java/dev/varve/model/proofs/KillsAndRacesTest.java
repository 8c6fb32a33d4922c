package dev.varve.model.proofs;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.storage.Faults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real processes, killed in the middle of a rollback or racing for one commit. */
class KillsAndRacesTest {
  private static final int RACES_A_TABLE = 12;

  @TempDir Path root;
  private long varvesStartNanos;
  private final Random random = new Random(6);
  private final Map<String, Integer> tally = new HashMap<>();

  @ParameterizedTest
  @EnumSource
  void aKillLeavesTheOldStateOrTheNew(Fixture.Format format) throws Exception {
    Proofs.assumeChosen(format);
    Fixture table = format.create(root);
    long narrow = table.append(row(1, "a"));
    table.addColumn("note");
    long wide = table.overwrite(row(2, "b", "n"));
    AtomicInteger steps = new AtomicInteger();
    try (Faults watching = Faults.watching((operation, file) -> steps.incrementAndGet())) {
      Rollbacks.to(root, narrow);
    }
    for (int kill = 0; kill < (Proofs.FULL ? 67 : 2); kill++) {
      int snapshots = table.open().history().snapshots().size();
      List<String> before = Read.head(root);
      long target = before.equals(List.of("1|a")) ? wide : narrow;
      boolean acknowledged = killDuringRollback(target, random.nextInt(steps.get()));
      boolean finished = Proofs.finish(root);
      int written = table.open().history().snapshots().size() - snapshots;
      assertThat(written).isBetween(acknowledged || finished ? 1 : 0, 1);
      assertThat(Read.head(root)).isEqualTo(written == 1 ? Read.at(root, target) : before);
      Proofs.assertTheLibraryAgrees(table);
      count(
          finished
              ? "finished"
              : acknowledged ? "new, acknowledged" : written == 1 ? "new" : "old");
    }
    List<String> last = Read.head(root);
    table.expireAllBut(1);
    assertThat(table.libraryLines()).isEqualTo(last);
    Proofs.report("kills " + format, tally);
  }

  @ParameterizedTest
  @EnumSource
  void noRaceLosesAnAcknowledgedCommitByVarvesDoing(Fixture.Format format) throws Exception {
    Proofs.assumeChosen(format);
    try (Worker worker = new Worker()) {
      for (int round = 0; round < (Proofs.FULL ? 7 : 1); round++) {
        Fixture table = format.create(root.resolve("t" + round));
        long target = table.append(row(0, "a"));
        table.append(row(1, "b"));
        for (int race = 0; race < (Proofs.FULL ? RACES_A_TABLE : 3); race++) {
          againstVarve(worker, table, target);
          againstTheLibrary(worker, table, target, 2 + race);
          Proofs.assertTheLibraryAgrees(table);
        }
      }
    }
    Proofs.report("races " + format, tally);
  }

  private boolean killDuringRollback(long target, int step) throws Exception {
    try (Worker worker = new Worker()) {
      worker.plan(root, target);
      worker.commitSlowly();
      boolean acknowledged = false;
      int heard = 0;
      for (String answer = worker.answer(); answer != null; answer = worker.answer()) {
        acknowledged |= answer.startsWith("ack");
        if (heard++ == step || acknowledged) {
          worker.kill();
        }
      }
      return acknowledged;
    }
  }

  private void againstVarve(Worker worker, Fixture table, long target) throws IOException {
    int snapshots = table.open().history().snapshots().size();
    worker.plan(table.folder(), target);
    RollbackPlan plan = Rollbacks.plan(table.folder(), target);
    worker.commitAfter(random.nextInt(2_000_000));
    LockSupport.parkNanos(random.nextInt(2_000_000));
    String own = Worker.attempt(plan, "own");
    String other = worker.answer();
    History history = table.open().history();
    Snapshot head = history.head("main").orElseThrow();
    assertThat(List.of(own, other)).containsExactlyInAnyOrder("moved", "ack " + head.id());
    assertThat(head.reason()).contains(own.equals("moved") ? "worker" : "own");
    assertThat(history.snapshots()).hasSize(snapshots + 1);
    count("against Varve, one winner");
  }

  /** The loser gets a longer start next time, so that the races become photo finishes. */
  private void againstTheLibrary(Worker worker, Fixture table, long target, int id)
      throws IOException {
    table.append(row(-id, "between"));
    worker.plan(table.folder(), target);
    worker.commitAfter(Math.max(0, -varvesStartNanos));
    LockSupport.parkNanos(varvesStartNanos);
    long start = System.nanoTime();
    table.append(row(id, "library"));
    long took = System.nanoTime() - start;
    String answer = worker.answer();
    assertThat(Read.head(table.folder())).contains(id + "|library");
    boolean stands =
        table.open().history().snapshots().stream()
            .anyMatch(
                snapshot -> answer.equals("ack " + snapshot.id()) && snapshot.rollback() != null);
    if (stands) {
      assertThat(Read.head(table.folder())).containsExactlyInAnyOrder("0|a", id + "|library");
    }
    count(
        "against the library, "
            + (stands
                ? "both stand"
                : answer.startsWith("ack") ? "replaced by its rename" : answer));
    varvesStartNanos += (stands ? -1 : 1) * random.nextLong(took / 4);
  }

  private void count(String outcome) {
    tally.merge(outcome, 1, Integer::sum);
  }
}
