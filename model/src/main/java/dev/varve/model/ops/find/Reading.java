package dev.varve.model.ops.find;

import org.jspecify.annotations.Nullable;

/**
 * A figure of one snapshot.
 *
 * @param value null if there is none, such as the least of no rows
 * @param isBound whether the true value may lie further inside, because of deletes or cut
 *     statistics
 * @param gap why the snapshot gives no figure, if it does not
 */
public record Reading(
    @Nullable Object value, boolean isBound, @Nullable String gap, boolean isUnreadable) {
  static Reading of(@Nullable Object value, boolean isBound) {
    return new Reading(value, isBound, null, false);
  }

  static Reading missing(String why) {
    return new Reading(null, false, why, false);
  }

  /** Unlike a missing column, this says nothing about whether rows matched. */
  static Reading unreadable(String why) {
    return new Reading(null, false, why, true);
  }

  public boolean isPositive() {
    return value instanceof Number number && number.doubleValue() > 0;
  }
}
