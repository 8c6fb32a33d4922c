package dev.varve.model.rollback;

/** A rollback that is worked out against one exact state of a table, and not yet written. */
public interface RollbackPlan {
  RollbackPreview preview();

  /**
   * Writes the rollback, once, or nothing.
   *
   * @throws TableMovedException if the table is no longer in the previewed state
   * @throws OutcomeUnknownException if the write may or may not have taken effect
   */
  RollbackResult commit(RollbackOptions options);
}
