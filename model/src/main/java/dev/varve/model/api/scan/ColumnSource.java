package dev.varve.model.api.scan;

import org.jspecify.annotations.Nullable;

/** Where a file's values for one of a table's columns come from. */
public sealed interface ColumnSource {
  /**
   * @param byId whether fields inside must have the table's ids as well as its names
   */
  record Stored(Footer.Column column, boolean byId) implements ColumnSource {}

  /** The same in every row: a partition value, a default, or null for a column that came later. */
  record Constant(@Nullable Object value) implements ColumnSource {}
}
