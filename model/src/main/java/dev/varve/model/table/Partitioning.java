package dev.varve.model.table;

import java.util.List;

/**
 * How a version's newest files are partitioned.
 *
 * @param terms such as "day(placed_at)"; empty for an unpartitioned table
 * @param identity equal for two partitionings that differ only in a renamed column
 */
public record Partitioning(List<String> terms, List<String> identity) {
  public static final Partitioning NONE = new Partitioning(List.of(), List.of());

  @Override
  public String toString() {
    return terms.isEmpty() ? "unpartitioned" : String.join(", ", terms);
  }
}
