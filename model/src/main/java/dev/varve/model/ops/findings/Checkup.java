package dev.varve.model.ops.findings;

import dev.varve.model.Words;
import dev.varve.model.ops.findings.rules.Baseline;
import java.util.List;

/**
 * What a check of a branch found.
 *
 * @param commits how many it judged
 * @param unread how many of those it did not read whole, for the budget or because files are gone
 * @param older how many more the branch has
 * @param learning whether there are too few loads to say what is usual
 * @param findings the oldest commit's first, and within a commit the most telling
 */
public record Checkup(
    int commits, int unread, int older, boolean learning, long bytesRead, List<Finding> findings) {
  public boolean isSampled() {
    return unread > 0 || older > 0;
  }

  public long openAlerts() {
    return findings.stream().filter(Finding::isOpenAlert).count();
  }

  /** "46 commits checked, every row read." */
  public String coverage() {
    return Words.count(commits, "commit")
        + " checked"
        + (older > 0 ? ", and " + Words.number(older) + " older left out" : "")
        + (unread == 0
            ? "; every changed row was read."
            : "; " + Words.number(unread) + " by a part of their files or by metadata alone.")
        + (learning
            ? " There is too little history to say what is usual: that takes "
                + (Baseline.FEWEST + 2)
                + " loads."
            : "");
  }
}
