package dev.varve.model.api.write;

import dev.varve.model.Progress;

/** A write that is worked out against one exact state of a table, and not yet made. */
public interface Plan<P extends Preview> extends AutoCloseable {
  P preview();

  /**
   * Writes it, once, or nothing. Cancelling stops it only before it takes effect.
   *
   * @throws TableMovedException if the table is no longer in the previewed state
   * @throws OutcomeUnknownException if the write may or may not have taken effect
   */
  CommitResult commit(CommitOptions options, Progress progress);

  default CommitResult commit(CommitOptions options) {
    return commit(options, new Progress());
  }

  /** Frees the rows that the preview holds. */
  @Override
  default void close() {}
}
