package dev.varve.model.api.write;

import java.util.Locale;

/** Something that only the user can vouch for, and that lifts one refusal. */
public enum Consent {
  /** No catalog manages this folder, although its metadata names suggest one. */
  NO_CATALOG,
  /** Columns that the table was later partitioned by may stay, as optional columns. */
  KEEP_PARTITION_COLUMNS,
  /** On a branch that has no schema of its own, the rows may go back under the current one. */
  ROWS_ONLY;

  /** The option that gives it on the command line. */
  public String flag() {
    return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
