package dev.varve.model.ops.diff;

/**
 * What a write comes to for a reader. Rows that it writes again as they were do not count.
 *
 * @param changed rows that keep their key and get other values; 0 where there is no key
 */
public record RowEffect(long removed, long changed, long added) {
  public static RowEffect of(RowDiff diff) {
    return new RowEffect(
        diff.count(RowChange.Kind.REMOVED),
        diff.count(RowChange.Kind.CHANGED),
        diff.count(RowChange.Kind.ADDED));
  }
}
