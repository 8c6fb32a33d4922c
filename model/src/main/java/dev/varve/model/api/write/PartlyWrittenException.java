package dev.varve.model.api.write;

import dev.varve.model.VarveException;
import dev.varve.model.api.table.SnapshotId;

/** A write's snapshot is in the table, and a later step failed. */
public final class PartlyWrittenException extends VarveException {
  private static final long serialVersionUID = 1L;

  private final transient SnapshotId snapshot;

  public PartlyWrittenException(SnapshotId snapshot, Throwable cause) {
    this(
        snapshot,
        "The rollback is written as snapshot "
            + snapshot
            + ", but it is not complete. "
            + VarveException.from(cause).problem(),
        "Finish it in the window, or with: varve rollback TABLE --finish --yes",
        cause);
  }

  public PartlyWrittenException(
      SnapshotId snapshot, String problem, String remedy, Throwable cause) {
    super(problem, remedy, cause);
    this.snapshot = snapshot;
  }

  public SnapshotId snapshot() {
    return snapshot;
  }
}
