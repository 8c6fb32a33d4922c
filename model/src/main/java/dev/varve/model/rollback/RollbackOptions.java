package dev.varve.model.rollback;

import org.jspecify.annotations.Nullable;

/**
 * What a user decides when confirming.
 *
 * @param reason kept with the new snapshot
 * @param keepDays for how long a tag keeps the state being left; 0 for no tag
 */
public record RollbackOptions(@Nullable String reason, int keepDays) {
  public static final RollbackOptions NONE = new RollbackOptions(null, 0);

  public RollbackOptions {
    reason = reason == null || reason.isBlank() ? null : reason.strip();
    if (keepDays < 0) {
      throw new IllegalArgumentException("keepDays is negative: " + keepDays);
    }
  }
}
