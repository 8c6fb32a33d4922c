package dev.varve.model.format.iceberg;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.rollback.CommitFile;
import dev.varve.model.rollback.OutcomeUnknownException;
import dev.varve.model.rollback.RollbackOptions;
import dev.varve.model.rollback.RollbackRoute;
import dev.varve.model.storage.SafeFiles;
import dev.varve.model.table.SnapshotId;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * Writes a rollback as a child of its target that reuses the target's manifests. As a child of the
 * head it would read the same, but the next expiry would delete the files that it brought back.
 */
final class RollbackCommit {
  private static final String SCRATCH_BRANCH = "varve-scratch-" + UUID.randomUUID();

  private final TableState state;
  private final TableMetadata base;
  private final String branch;
  private final Snapshot head;
  private final Snapshot target;
  private final Restoration restoration;
  private final RollbackOptions options;
  private final long time;

  RollbackCommit(
      TableState state, RollbackRoute route, Restoration restoration, RollbackOptions options) {
    this.state = state;
    this.base = state.metadata();
    this.branch = route.branch();
    this.head = base.snapshot(route.head().id().number());
    this.target = base.snapshot(route.target().id().number());
    this.restoration = restoration;
    this.options = options;
    long latestLogged =
        base.snapshotLog().stream().mapToLong(HistoryEntry::timestampMillis).max().orElse(0);
    this.time =
        LongStream.of(
                System.currentTimeMillis(),
                head.timestampMillis() + 1,
                target.timestampMillis() + 1,
                latestLogged + 1,
                base.lastUpdatedMillis())
            .max()
            .orElseThrow();
  }

  /** The name of the tag that keeps the state being left, if one was asked for. */
  @Nullable String keepTag() {
    return options.keepDays() == 0
        ? null
        : RollbackOptions.keepTagName(SnapshotId.of(head.snapshotId()), base.refs()::containsKey);
  }

  SnapshotId write() {
    TableMetadata timeless = MetadataTimes.without(base);
    ScratchOperations scratch =
        new ScratchOperations(
            TableMetadata.buildFrom(timeless)
                .setBranchSnapshot(target.snapshotId(), SCRATCH_BRANCH)
                .build(),
            state.io());
    try {
      Snapshot draft =
          new BaseTable(scratch, "rollback").newFastAppend().toBranch(SCRATCH_BRANCH).apply();
      SafeFiles.sync(state.relocation().resolve(draft.manifestListLocation()));
      ObjectNode json =
          MetadataTimes.stamp(
              updated(timeless, draft),
              base,
              base.location() + "/metadata/" + state.loaded().file().name(),
              time);
      // Never publish what the library cannot read back.
      TableMetadataParser.fromJson(json);
      new MetadataPublisher(state.folder()).publishAfter(state.loaded(), json);
      return SnapshotId.of(draft.snapshotId());
    } catch (OutcomeUnknownException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      scratch.discardFiles();
      throw CommitFile.notWritten(e);
    }
  }

  private TableMetadata updated(TableMetadata timeless, Snapshot draft) {
    TableMetadata restored = restoration.applyTo(timeless).build();
    TableMetadata.Builder builder =
        TableMetadata.buildFrom(restored)
            .setBranchSnapshot(described(draft, restored.currentSchemaId()), branch);
    String tag = keepTag();
    if (tag != null) {
      // A tag's age counts from its snapshot's time, not from when it was set.
      long maxAge = time - head.timestampMillis() + Duration.ofDays(options.keepDays()).toMillis();
      builder.setRef(tag, SnapshotRef.tagBuilder(head.snapshotId()).maxRefAgeMs(maxAge).build());
    }
    return builder.build();
  }

  /** The empty append, relabelled as what it is. */
  private Snapshot described(Snapshot draft, int schemaId) {
    ObjectNode json = (ObjectNode) JsonUtil.parse(SnapshotParser.toJson(draft), node -> node);
    json.put("schema-id", schemaId);
    ObjectNode summary = json.putObject("summary").put("operation", DataOperations.OVERWRITE);
    new SnapshotSummaries(target)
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
            JsonUtil.mapper().valueToTree(restoration.removedProperties()).toString())
        .toSummary()
        .forEach(summary::put);
    return SnapshotParser.fromJson(json.toString());
  }
}
