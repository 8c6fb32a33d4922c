package dev.varve.model.table;

/** A name for a snapshot: a branch, which moves with each commit, or a tag, which stays. */
public record Ref(String name, boolean isBranch, SnapshotId snapshot) {
  public static final String MAIN = "main";
}
