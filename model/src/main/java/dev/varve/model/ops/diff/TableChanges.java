package dev.varve.model.ops.diff;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.sql.ChangeFeed;
import dev.varve.model.types.Schema;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Works a change feed out from the snapshots themselves, one split a commit. */
public final class TableChanges implements ChangeFeed {

  @Override
  public Relation of(
      ReadableTable table, String branch, List<Snapshot> snapshots, Progress progress) {
    Schema schema =
        new Schema(
            Stream.concat(
                    table.currentSchema(branch).columns().stream(), ChangeSplit.COLUMNS.stream())
                .toList(),
            Set.of());
    return new Relation() {
      @Override
      public Schema schema() {
        return schema;
      }

      @Override
      public List<ChangeSplit> splits() {
        List<Commit> commits = Commit.endingIn(snapshots, table.history());
        CommitPlanner planner =
            new CommitPlanner(
                table, commits, snapshot -> version(table, branch, snapshot), progress);
        return commits.stream().map(commit -> new ChangeSplit(commit, planner)).toList();
      }
    };
  }

  /** A branch with snapshots of its own cannot lend its columns to the one that it was made on. */
  private static Version version(ReadableTable table, String branch, Snapshot snapshot) {
    if (List.of("", branch).contains(snapshot.id().scope())) {
      return table.underCurrentSchema(snapshot, branch);
    }
    if (!snapshot.schema().equals(table.currentSchema(branch))) {
      throw new VarveException(
          "The first commit of " + branch + " was made on another branch, with other columns.",
          "Start from a later commit.");
    }
    return table.resolve(Selector.of(snapshot.id()));
  }
}
