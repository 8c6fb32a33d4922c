package dev.varve.model.ops.findings.summary;

import java.util.Map;

/**
 * What a commit changed once equal rows have cancelled. A changed row is in both samples.
 *
 * @param changed how many removed rows came back with other values
 * @param changedByColumn the same by the id of each column that differs
 * @param whole false if some or all of its files were not read
 */
public record NetChange(
    Sample added, Sample removed, long changed, Map<Integer, Long> changedByColumn, boolean whole) {
  public static final NetChange NONE =
      new NetChange(Sample.unread(0), Sample.unread(0), 0, Map.of(), true);

  /** What the metadata alone tells. */
  public static NetChange unread(BranchCommit commit) {
    long growth = commit.rowsAfter() - commit.rowsBefore();
    return new NetChange(
        Sample.unread(Math.max(0, growth)),
        Sample.unread(Math.max(0, -growth)),
        0,
        Map.of(),
        false);
  }

  public long newRows() {
    return added.rows() - changed;
  }

  public long lostRows() {
    return removed.rows() - changed;
  }
}
