package dev.varve.model.format.paimon;

import dev.varve.model.api.SparkSource;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.types.Sql;
import java.util.Optional;

record PaimonInSpark(ReadableTable table) implements SparkSource {
  @Override
  public String rows(Selector selector) {
    Optional<SnapshotId> past =
        selector instanceof Selector.Head
            ? Optional.empty()
            : Selectors.find(table.history(), selector).map(Snapshot::id);
    String branch =
        selector instanceof Selector.Head head ? head.branch() : past.orElseThrow().scope();
    return Sql.sparkTable(
            table.info().name() + (branch.equals(Ref.MAIN) ? "" : "$branch_" + branch))
        + past.map(id -> " VERSION AS OF " + id).orElse("");
  }

  @Override
  public String history() {
    return "SELECT * FROM " + Sql.sparkTable(table.info().name() + "$snapshots");
  }
}
