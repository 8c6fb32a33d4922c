package dev.varve.model.api.scan;

import dev.varve.model.Words;

/** A number of rows, which metadata alone cannot always give exactly. */
public record Count(long value, boolean exact) {
  public static Count exactly(long value) {
    return new Count(value, true);
  }

  public static Count about(long value) {
    return new Count(value, false);
  }

  @Override
  public String toString() {
    return (exact ? "" : "about ") + Words.number(value);
  }
}
