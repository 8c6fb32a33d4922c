package dev.varve.model.api.table;

/** What a commit did, in the few kinds that a timeline tells apart. */
public enum Operation {
  APPEND,
  OVERWRITE,
  DELETE,
  /** Files were rewritten and the rows stayed the same. */
  COMPACTION,
  ROLLBACK,
  OTHER
}
