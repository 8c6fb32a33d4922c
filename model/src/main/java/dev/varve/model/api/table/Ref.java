package dev.varve.model.api.table;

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
    /** A tag without which expiry would delete files that a rollback or a branch needs. */
    GUARD
  }

  public boolean isBranch() {
    return kind == Kind.BRANCH;
  }
}
