package dev.varve.views.common;

import org.jspecify.annotations.Nullable;

/**
 * A message for the user.
 *
 * @param copyDetails null unless it tells of a failure
 */
public record Notice(String text, @Nullable Action copyDetails, boolean stays) {
  public boolean isError() {
    return copyDetails != null;
  }
}
