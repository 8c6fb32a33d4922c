package dev.varve.model.ops.diff;

import dev.varve.model.api.table.Version;
import dev.varve.model.types.NameMatch;

/** Versions of different tables, made comparable: their fields are matched by name. */
public record TwoTables(Version before, Version after) {
  /**
   * The first version takes the second's field ids, and shares no file with it. Does no I/O. The
   * second is returned as it is, so a key that was chosen in its ids stays good.
   */
  public static TwoTables byName(Version before, Version after) {
    NameMatch match = new NameMatch(before.schema(), after.schema());
    return new TwoTables(
        new Version(
            before.snapshot(), match.schema(), new RelabelledContents(before, match, after)),
        after);
  }

  /** Whether these came from {@link #byName}, so that neither is a state of the other's table. */
  public static boolean are(Version one, Version other) {
    return one.contents() instanceof RelabelledContents
        || other.contents() instanceof RelabelledContents;
  }
}
