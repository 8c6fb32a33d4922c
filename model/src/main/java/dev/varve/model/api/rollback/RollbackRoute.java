package dev.varve.model.api.rollback;

import dev.varve.model.VarveException;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Operation;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** From which snapshot to which a rollback goes, and the commits that lie between. */
public record RollbackRoute(
    String branch,
    boolean isUndo,
    Snapshot head,
    Snapshot target,
    List<Snapshot> undone,
    List<Snapshot> restored) {
  public static RollbackRoute find(History history, RollbackRequest request) {
    Snapshot head =
        Selectors.find(history, new Selector.Head(request.branch()))
            .orElseThrow(
                () ->
                    new VarveException(
                        "This table has no snapshot on "
                            + request.branch()
                            + ", so there is nothing to roll back.",
                        "Its history starts with the first rows written to it."));
    Selector selector = request.target();
    Snapshot target =
        selector == null
            ? beforeRollback(history, head)
            : Selectors.find(history, selector).orElseThrow();
    return new RollbackRoute(
        request.branch(),
        request.isUndo(),
        head,
        target,
        history.onlyIn(head.id(), target.id()),
        broughtBack(history, head, target));
  }

  /**
   * The oldest undone commit that changed rows, or if that is half a change, the one that ends it.
   */
  public Optional<Snapshot> firstChangeUndone() {
    List<Snapshot> oldestFirst = new ArrayList<>(undone);
    Collections.reverse(oldestFirst);
    return oldestFirst.stream()
        .dropWhile(
            snapshot ->
                snapshot.operation() == Operation.COMPACTION
                    || snapshot.operation() == Operation.OTHER)
        .filter(snapshot -> snapshot.intermediate() == null)
        .findFirst();
  }

  /**
   * Where expiry has cut the lineage, an old target is not among the head's ancestors, yet it is.
   */
  private static List<Snapshot> broughtBack(History history, Snapshot head, Snapshot target) {
    List<Snapshot> known = history.lineage(head.id());
    Snapshot oldest = known.get(known.size() - 1);
    int reach = oldest.base() == null ? 0 : history.indexOf(oldest.id());
    return history.onlyIn(target.id(), head.id()).stream()
        .filter(snapshot -> history.indexOf(snapshot.id()) >= reach)
        .toList();
  }

  private static Snapshot beforeRollback(History history, Snapshot head) {
    SnapshotId replaced =
        head.rollback() != null || head.write().isPresent() ? head.predecessor() : null;
    if (replaced == null) {
      throw new VarveException(
          "There is no rollback to undo: the newest snapshot, "
              + head.id()
              + ", is an ordinary commit ("
              + head.operationName()
              + ").",
          "Roll back to the snapshot that you want instead.");
    }
    return history
        .find(replaced)
        .orElseThrow(
            () ->
                new VarveException(
                    "That write cannot be undone: snapshot "
                        + replaced
                        + ", which it replaced, has expired.",
                    "Its rows can only come back from a backup or by loading them again."));
  }
}
