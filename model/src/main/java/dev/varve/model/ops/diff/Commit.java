package dev.varve.model.ops.diff;

import static java.util.Objects.requireNonNull;

import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Operation;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One change as its writer meant it: a snapshot, or the halves of an overwrite. */
public record Commit(Snapshot first, Snapshot last) {

  /** Those that end in one of these snapshots, in their order. */
  public static List<Commit> endingIn(List<Snapshot> snapshots, History history) {
    Map<SnapshotId, Commit> byLast = new HashMap<>();
    Set<SnapshotId> continued = new HashSet<>();
    for (int newest = history.snapshots().size() - 1; newest >= 0; newest--) {
      SnapshotId id = history.snapshots().get(newest).id();
      if (byLast.containsKey(id) || continued.contains(id)) {
        continue;
      }
      List<Snapshot> lineage = history.lineage(id);
      for (int i = 0; i < lineage.size() && !byLast.containsKey(lineage.get(i).id()); ) {
        List<Snapshot> halves = History.wholeChange(lineage, i);
        byLast.put(halves.get(0).id(), new Commit(halves.get(halves.size() - 1), halves.get(0)));
        halves.stream().skip(1).forEach(half -> continued.add(half.id()));
        i += halves.size();
      }
    }
    return snapshots.stream()
        .filter(snapshot -> !continued.contains(snapshot.id()))
        .map(
            snapshot ->
                new Commit(
                    requireNonNull(byLast.get(original(snapshot, byLast))).first(), snapshot))
        .toList();
  }

  /** Where each branch numbers its snapshots anew, it begins with a copy of another's commit. */
  private static SnapshotId original(Snapshot snapshot, Map<SnapshotId, Commit> byLast) {
    SnapshotId parent = snapshot.parent();
    return parent != null && parent.number() == snapshot.id().number() && byLast.containsKey(parent)
        ? parent
        : snapshot.id();
  }

  /** Whether it is one snapshot, made on top of the head before it. */
  boolean followsItsParent() {
    return isOneSnapshot() && last.rollback() == null;
  }

  /**
   * Whether metadata alone shows that it changed no row. Where records are merged by key, a
   * compaction can bring rows into sight or expire them.
   */
  boolean keepsAllRows() {
    return isOneSnapshot()
        && last.operation() == Operation.COMPACTION
        && !last.figures().addsChanges();
  }

  private boolean isOneSnapshot() {
    return first.id().equals(last.id());
  }
}
