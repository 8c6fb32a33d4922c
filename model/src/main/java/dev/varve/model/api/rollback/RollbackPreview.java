package dev.varve.model.api.rollback;

import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Preview;
import dev.varve.model.api.write.Size;
import dev.varve.model.types.SchemaChange;
import java.util.List;

/**
 * All that a user is shown before a rollback.
 *
 * @param schemaChanges from the current schema to the restored one
 */
public record RollbackPreview(
    String state,
    RollbackRoute route,
    Size before,
    Size after,
    List<SchemaChange> schemaChanges,
    List<Check> checks,
    String undoWindow,
    boolean canKeep)
    implements Preview {
  @Override
  public String branch() {
    return route.branch();
  }

  @Override
  public Snapshot head() {
    return route.head();
  }

  @Override
  public String action() {
    return (route.isUndo() ? "undo, back to " : "rollback to ") + route.target().id();
  }
}
