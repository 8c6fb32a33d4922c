package dev.varve.model.api.table;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Which snapshot was the head of one branch, from when. Entries are in commit order.
 *
 * @param tie which of several commits in one millisecond the format takes that millisecond for
 */
public record HeadLog(List<HeadLog.Entry> entries, HeadLog.Tie tie) {
  public enum Tie {
    FIRST,
    LAST
  }

  /**
   * @param gapAfter whether commits that the table no longer records came before the next entry
   */
  public record Entry(Instant since, SnapshotId head, boolean gapAfter) {}

  public HeadLog {
    entries = List.copyOf(entries);
  }

  /**
   * The commit made exactly then, else the last one made earlier. The order of the log decides
   * which is last, since writers' clocks can disagree.
   */
  public Optional<SnapshotId> headAt(Instant time) {
    Entry exact = null;
    Entry inForce = null;
    for (Entry entry : entries) {
      if (entry.since().equals(time) && (exact == null || tie == Tie.LAST)) {
        exact = entry;
      }
      if (entry.since().isBefore(time)) {
        inForce = entry;
      }
    }
    if (exact != null) {
      return Optional.of(exact.head());
    }
    return inForce == null || inForce.gapAfter() ? Optional.empty() : Optional.of(inForce.head());
  }
}
