package dev.varve.model.ops.profile;

import dev.varve.model.api.scan.Count;
import dev.varve.model.types.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one column holds in some rows. Values are told apart as a filter does: -0.0 is 0.0, and NaN
 * is one value. A figure is exact unless its flag says otherwise.
 *
 * @param distinct without null; null for a nested column or a variant, of which only nulls are
 *     counted
 * @param min null if there is no value; NaN is neither least nor greatest
 * @param quartiles of numbers, dates and times
 * @param top the commonest first, without null; their counts are always exact
 * @param topExact false if they were picked from a sample, which leaves out all that are rare
 * @param histogram of numbers, dates and times, where one is finite
 */
public record ColumnProfile(
    Field column,
    long rows,
    long nulls,
    String nullFilter,
    @Nullable Count distinct,
    @Nullable Object min,
    @Nullable Object max,
    @Nullable Quartiles quartiles,
    List<Frequency> top,
    boolean topExact,
    @Nullable Histogram histogram) {

  /**
   * The least values that a quarter, a half and three quarters of all are no greater than.
   *
   * @param exact false if they are those of a sample
   */
  public record Quartiles(Object lower, Object median, Object upper, boolean exact) {}

  /** A value, how many rows have it, and the filter that keeps just those. */
  public record Frequency(Object value, long count, String filter) {}

  /**
   * @param bins rising, with no gap between them
   * @param notFinite the infinities and NaN that occur, which lie in no bin
   */
  public record Histogram(List<Bin> bins, List<Frequency> notFinite) {}

  /**
   * The values from one bound up to another, and the filter that keeps just their rows.
   *
   * @param includesTo only in a last bin, where no round bound can follow the maximum
   */
  public record Bin(Object from, Object to, boolean includesTo, long count, String filter) {}

  public boolean isExact() {
    return topExact
        && (distinct == null || distinct.exact())
        && (quartiles == null || quartiles.exact());
  }
}
