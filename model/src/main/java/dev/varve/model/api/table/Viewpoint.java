package dev.varve.model.api.table;

import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * The time freeze and the default branch: how every table is read unless something else is chosen
 * for it. It never affects where a write starts from.
 *
 * @param asOf null for now
 */
public record Viewpoint(@Nullable Instant asOf, String branch) {
  public static final Viewpoint PRESENT = new Viewpoint(null, Ref.MAIN);

  /**
   * A format without branches ignores the branch. Where a table lacks it or the time, resolving
   * fails.
   */
  public Selector selectorFor(ReadableTable table, ZoneId zone) {
    return asOf == null
        ? new Selector.Head(branchOf(table))
        : new Selector.AsOf(asOf, zone, branchOf(table));
  }

  /** Whether it asks this table for anything but the latest state of main. */
  public boolean affects(ReadableTable table) {
    return asOf != null || !branchOf(table).equals(Ref.MAIN);
  }

  public String branchOf(ReadableTable table) {
    return table.info().hasBranches() ? branch : Ref.MAIN;
  }
}
