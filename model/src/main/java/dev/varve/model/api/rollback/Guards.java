package dev.varve.model.api.rollback;

import dev.varve.model.api.table.SnapshotId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tags without which a format's maintenance would delete files that are in use. */
public interface Guards {
  Guards NONE = new Guards() {};

  /**
   * @param branch the branch whose files it keeps, or null if it keeps a rollback's
   * @param heldBecause why it cannot be released yet, or null if it can
   */
  record Guard(
      String tag, SnapshotId snapshot, @Nullable String branch, @Nullable String heldBecause) {}

  /** Guards that are gone while the current rows need them. All other methods do I/O. */
  default List<String> dangers() {
    return List.of();
  }

  default List<Guard> list() {
    return List.of();
  }

  /** Removes the guards that are no longer needed, if there are any. */
  default Optional<MaintenanceStep> release() {
    return Optional.empty();
  }

  /** Makes the current rows independent of guards, unless they are. */
  default Optional<MaintenanceStep> secure() {
    return Optional.empty();
  }
}
