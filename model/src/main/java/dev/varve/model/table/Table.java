package dev.varve.model.table;

import dev.varve.model.Progress;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.rollback.Upkeep;
import java.util.Optional;

/**
 * A table as it was at the moment of opening. It never changes and it writes nothing, so whatever
 * is read through it stays consistent while others commit. Only {@link #newer} and {@link
 * #planRollback} do I/O; a version does when its contents are read.
 */
public interface Table {
  TableInfo info();

  History history();

  /** A token that changes with every commit, schema changes included. */
  String state();

  /** The schema that a plain read of this branch gets, which can be newer than its head's. */
  Schema currentSchema(String branch);

  Version resolve(Selector selector);

  /** The table as it is now, or empty if nothing was committed since this one was opened. */
  Optional<Table> newer();

  default Upkeep upkeep() {
    return Upkeep.NONE;
  }

  /** Works out what a rollback would do, and writes nothing. */
  RollbackPlan planRollback(RollbackRequest request, Progress progress);
}
