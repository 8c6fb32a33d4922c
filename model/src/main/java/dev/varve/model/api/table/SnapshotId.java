package dev.varve.model.api.table;

/**
 * What tells one snapshot from all others of its table.
 *
 * @param scope the branch, in a format that numbers each branch's snapshots anew; else empty
 */
public record SnapshotId(String scope, long number) {
  private static final int SHORT_DIGITS = 6;

  public static SnapshotId of(long number) {
    return new SnapshotId("", number);
  }

  /** The first digits, where the id is too long to take in at a glance. */
  public String brief() {
    String digits = toString();
    return digits.length() <= SHORT_DIGITS + 2 ? digits : digits.substring(0, SHORT_DIGITS) + "…";
  }

  @Override
  public String toString() {
    return Long.toString(number);
  }
}
