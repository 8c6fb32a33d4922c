package dev.varve.model.query.sql;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Snapshot;
import java.util.List;

/** The rows of table_changes. Diffs lie in a later layer, so a ServiceLoader finds this. */
public interface ChangeFeed {

  /**
   * The net changes of the commits that end in these snapshots, under the branch's current columns.
   * Does no I/O until the splits are asked for.
   *
   * @param snapshots oldest first, each the head before the next
   */
  Relation of(ReadableTable table, String branch, List<Snapshot> snapshots, Progress progress);
}
