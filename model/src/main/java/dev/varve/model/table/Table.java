package dev.varve.model.table;

import dev.varve.model.Progress;
import dev.varve.model.commit.Consent;
import dev.varve.model.commit.RefChange;
import dev.varve.model.commit.RefPlan;
import dev.varve.model.rollback.Chore;
import dev.varve.model.rollback.Guards;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.write.BranchWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table as it was at the moment of opening. It never changes and it writes nothing, so whatever
 * is read through it stays consistent while others commit. Only {@link #newer} and planning a write
 * do I/O; a version does when its contents are read.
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

  /** The steps that rollbacks which stopped half way still lack. */
  default List<Chore> unfinished() {
    return List.of();
  }

  default Guards guards() {
    return Guards.NONE;
  }

  /** A past snapshot's rows as the format reads them under the branch's current columns. */
  Version underCurrentSchema(Snapshot snapshot, String branch);

  /** The way to change this branch's rows. Getting it writes nothing. */
  BranchWriter writer(String branch);

  /** Works out how a branch or a tag would be created or deleted, and writes nothing. */
  RefPlan planRef(RefChange change, Set<Consent> consents);

  /** What follows FROM in Spark SQL to read this state. */
  String sparkSource(Selector selector);

  /** The Spark statement that lists the snapshots. */
  String sparkHistory();

  /** Works out what a rollback would do, and writes nothing. */
  RollbackPlan planRollback(RollbackRequest request, Progress progress);
}
