package dev.varve.model.query.duckdb;

/** How much speed an engine gives up for the order of its rows. */
public enum RowOrder {
  ANY,

  /** Filters give rows in the order in which they lie. A long IN list is slower. */
  STORED,

  /**
   * Groups, ties and aggregates such as list() come out the same on every run too. It takes one
   * core.
   */
  REPEATABLE
}
