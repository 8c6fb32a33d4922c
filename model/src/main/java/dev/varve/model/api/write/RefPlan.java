package dev.varve.model.api.write;

import java.util.List;

/** A change to a branch or a tag that is checked against one exact state, and not yet written. */
public final class RefPlan {
  private final List<Check> checks;
  private final Runnable write;

  public RefPlan(List<Check> checks, Runnable write) {
    this.checks = List.copyOf(checks);
    this.write = write;
  }

  public List<Check> checks() {
    return checks;
  }

  /**
   * @throws TableMovedException if the table is no longer in that state
   */
  public void commit() {
    Check.requireNoRefusal(checks);
    write.run();
  }
}
