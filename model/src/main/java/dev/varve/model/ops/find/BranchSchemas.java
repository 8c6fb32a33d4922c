package dev.varve.model.ops.find;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.types.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Function;

/** Reads what a user typed about a whole history, in which columns come and go. */
public final class BranchSchemas {
  private BranchSchemas() {}

  /**
   * Reads it under the branch's current schema, or else the newest that it fits.
   *
   * @param unfit the failures that another schema may not have
   */
  public static <T> T newestFit(
      Table table, String branch, Class<? extends VarveException> unfit, Function<Schema, T> read) {
    List<Schema> schemas =
        new ArrayList<>(
            Trace.snapshotsOf(table.history(), branch).stream().map(Snapshot::schema).toList());
    schemas.add(table.currentSchema(branch));
    Collections.reverse(schemas);
    VarveException first = null;
    for (Schema schema : new LinkedHashSet<>(schemas)) {
      try {
        return read.apply(schema);
      } catch (VarveException e) {
        if (!unfit.isInstance(e)) {
          throw e;
        }
        first = requireNonNullElse(first, e);
      }
    }
    throw requireNonNull(first);
  }
}
