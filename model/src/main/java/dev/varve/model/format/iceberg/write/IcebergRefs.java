package dev.varve.model.format.iceberg.write;

import static java.util.Objects.requireNonNull;

import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.api.write.RefPlan;
import dev.varve.model.format.iceberg.metadata.TableState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** Creates and deletes branches and tags, each in one new metadata file. */
public final class IcebergRefs {
  private IcebergRefs() {}

  static RefPlan plan(
      ReadableTable table, TableState state, RefChange change, Set<Consent> consents) {
    List<Check> checks = new ArrayList<>(change.checks(table));
    checks.addAll(IcebergRefusals.ofTable(state, consents));
    checks.add(
        change.deletes()
            ? new Check.Warning(
                "No data is deleted now, but the next expiry may remove the snapshots that only "
                    + change.ref().name()
                    + " kept.")
            : Check.METADATA_ONLY);
    return new RefPlan(
        checks,
        () -> {
          IcebergCommit commit = new IcebergCommit(state, Stream.empty());
          commit.attempt(
              () -> {
                commit.publish(changed(commit.start(), change), Map.of());
                return change;
              });
        });
  }

  private static TableMetadata changed(TableMetadata start, RefChange change) {
    Ref ref = change.ref();
    if (change.deletes()) {
      return TableMetadata.buildFrom(start).removeRef(ref.name()).build();
    }
    long snapshot = requireNonNull(ref.snapshot()).number();
    return TableMetadata.buildFrom(start)
        .setRef(
            ref.name(),
            (ref.isBranch()
                    ? SnapshotRef.branchBuilder(snapshot)
                    : SnapshotRef.tagBuilder(snapshot))
                .build())
        .build();
  }
}
