package dev.varve.model.format.iceberg.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.api.rollback.RollbackRoute;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.format.iceberg.metadata.IcebergMark;
import dev.varve.model.format.iceberg.metadata.SummaryReader;
import dev.varve.model.format.iceberg.metadata.TableState;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * Writes a rollback as a child of its target that reuses the target's manifests. As a child of the
 * head it would read the same, but the next expiry would delete the files that it brought back.
 */
final class RollbackCommit {
  private static final String SCRATCH_BRANCH = "varve-scratch-" + UUID.randomUUID();

  private final IcebergCommit commit;
  private final TableMetadata base;
  private final String branch;
  private final Snapshot head;
  private final Snapshot target;
  private final Restoration restoration;
  private final CommitOptions options;

  RollbackCommit(
      TableState state, RollbackRoute route, Restoration restoration, CommitOptions options) {

    this.base = state.metadata();
    this.branch = route.branch();
    this.head = base.snapshot(route.head().id().number());
    this.target = base.snapshot(route.target().id().number());
    this.restoration = restoration;
    this.options = options;
    this.commit = new IcebergCommit(state, Stream.of(head, target));
  }

  @Nullable String keepTag() {
    return commit.keepTag(head, options);
  }

  SnapshotId write() {
    return commit.attempt(
        () -> {
          TableMetadata start = commit.startFrom(target);
          Snapshot draft =
              commit
                  .scratchTable(
                      TableMetadata.buildFrom(start)
                          .setBranchSnapshot(target.snapshotId(), SCRATCH_BRANCH)
                          .build())
                  .newFastAppend()
                  .toBranch(SCRATCH_BRANCH)
                  .apply();
          TableMetadata restored = restoration.applyTo(start).build();
          TableMetadata updated =
              TableMetadata.buildFrom(restored)
                  .setBranchSnapshot(described(draft, restored.currentSchemaId()), branch)
                  .build();
          commit.publishRollback(commit.keeping(updated, head, options), target);
          return SnapshotId.of(draft.snapshotId());
        });
  }

  /** The empty append, relabelled as what it is. */
  private Snapshot described(Snapshot draft, int schemaId) {
    ObjectNode json = (ObjectNode) JsonUtil.parse(SnapshotParser.toJson(draft), node -> node);
    json.put("schema-id", schemaId);
    ObjectNode summary = json.putObject("summary").put("operation", DataOperations.OVERWRITE);
    new SummaryReader(target)
        .entries()
        .forEach(
            (key, value) -> {
              if (key.startsWith("total-")) {
                summary.put(key, value);
              }
            });
    summary.put("engine-name", "varve");
    String previousSchema =
        Objects.equals(head.schemaId(), base.currentSchemaId())
            ? null
            : SchemaParser.toJson(base.schema());
    new IcebergMark(
            draft.snapshotId(),
            target.snapshotId(),
            head.snapshotId(),
            options.reason(),
            previousSchema,
            base.defaultSpecId(),
            base.defaultSortOrderId(),
            JsonUtil.mapper().valueToTree(restoration.replacedProperties(base)).toString(),
            JsonUtil.mapper().valueToTree(restoration.addedProperties(base)).toString())
        .toSummary()
        .forEach(summary::put);
    return SnapshotParser.fromJson(json.toString());
  }
}
