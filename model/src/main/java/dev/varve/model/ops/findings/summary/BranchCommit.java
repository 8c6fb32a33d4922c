package dev.varve.model.ops.findings.summary;

import dev.varve.model.api.scan.Count;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Operation;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.ops.diff.Commit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A commit between the heads that a branch had before and after it.
 *
 * @param before null for the oldest that the table still has
 */
public record BranchCommit(@Nullable Snapshot before, Commit commit) {
  /** Oldest first, with the commits that a rollback undid. */
  public static List<BranchCommit> on(History history, String branch) {
    List<Snapshot> heads =
        new ArrayList<>(
            history.head(branch).map(head -> history.predecessors(head.id())).orElse(List.of()));
    Collections.reverse(heads);
    return Commit.endingIn(heads, history).stream()
        .map(
            commit ->
                new BranchCommit(history.find(commit.first().predecessor()).orElse(null), commit))
        .toList();
  }

  public Snapshot after() {
    return commit.last();
  }

  /** A rollback or a repair by Varve, which a person previewed and confirmed. */
  public boolean isRepair() {
    return after().operation() == Operation.ROLLBACK
        || after().write().filter(mark -> mark.kind().isRepair()).isPresent();
  }

  public boolean isOneSnapshot() {
    return commit.first().id().equals(after().id());
  }

  /** As metadata has it; 0 if it does not. */
  public long rowsBefore() {
    return rowsOf(before);
  }

  public long rowsAfter() {
    return rowsOf(after());
  }

  private static long rowsOf(@Nullable Snapshot snapshot) {
    Count rows = snapshot == null ? null : snapshot.figures().rows();
    return rows == null ? 0 : rows.value();
  }
}
