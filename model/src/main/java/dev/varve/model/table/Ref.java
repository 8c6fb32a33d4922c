package dev.varve.model.table;

import org.jspecify.annotations.Nullable;

/**
 * A name for a snapshot.
 *
 * @param snapshot null for a branch that has none yet
 */
public record Ref(String name, Ref.Kind kind, @Nullable SnapshotId snapshot) {
  public static final String MAIN = "main";

  public enum Kind {
    /** Moves with each commit. */
    BRANCH,
    TAG,
    /**
     * A tag that a rollback set, and without which expiry would delete the files it brought back.
     */
    GUARD
  }

  public boolean isBranch() {
    return kind == Kind.BRANCH;
  }
}
