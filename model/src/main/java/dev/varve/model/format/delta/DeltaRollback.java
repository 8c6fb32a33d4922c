package dev.varve.model.format.delta;

import dev.varve.model.Progress;
import dev.varve.model.rollback.Check;
import dev.varve.model.rollback.CommitFile;
import dev.varve.model.rollback.Draft;
import dev.varve.model.rollback.FileChecks;
import dev.varve.model.rollback.RollbackOptions;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackPreview;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.rollback.RollbackResult;
import dev.varve.model.rollback.RollbackRoute;
import dev.varve.model.rollback.TableMovedException;
import dev.varve.model.table.Selector;
import dev.varve.model.table.SnapshotId;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.util.ColumnMapping;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The plan of a rollback on a Delta table; {@link RestoreCommit} says what is written. */
final class DeltaRollback implements RollbackPlan {
  private static final String RETENTION = "delta.deletedFileRetentionDuration";

  private final DeltaTable table;
  private final DeltaLog log;
  private final RollbackRoute route;
  private final RestoreCommit restore;
  private final RollbackPreview preview;

  DeltaRollback(
      DeltaTable table,
      DeltaLog log,
      RollbackRequest request,
      RollbackRoute route,
      boolean undoesJobProgress,
      Progress progress) {
    this.table = table;
    this.log = log;
    this.route = route;
    DeltaContents head = table.contentsOf(route.head());
    DeltaContents target = table.contentsOf(route.target());
    this.restore = new RestoreCommit(log, head, target);

    Draft draft = new Draft(table, request, route, route.target().schema(), progress);
    draft.add(FileChecks.readOnly(log.table().resolve(DeltaLog.FOLDER)).stream().toList());
    draft.add(DeltaFeatures.refusals(head.snapshot(), target.snapshot()));
    draft.add(refusals(head.snapshot(), target.snapshot()));
    draft.add(List.of(Check.METADATA_ONLY));
    if (undoesJobProgress) {
      draft.warn(
          "A job recorded its progress in the undone commits, and that record stays. If it is run"
              + " again, it may skip the load as already done.");
    }
    String retention =
        head.snapshot()
            .getTableProperties()
            .getOrDefault(RETENTION, "7 days")
            .replaceFirst("(?i)^interval ", "");
    this.preview =
        draft.finish(
            "Undo works until the next commit, and until VACUUM deletes the files that this"
                + " removes: by this table's settings, not for "
                + retention
                + ".",
            false);
  }

  @Override
  public RollbackPreview preview() {
    return preview;
  }

  @Override
  public RollbackResult commit(RollbackOptions options) {
    preview.requireAllowed(options);
    if (table.newer().filter(newer -> !newer.state().equals(preview.state())).isPresent()) {
      throw TableMovedException.sincePreview();
    }
    FileChecks.requirePresent(table.resolve(Selector.of(route.target().id())));
    long version = route.head().id().number() + 1;
    try {
      // Without in-commit timestamps, engines date a version by its file.
      Instant headFileTime =
          Files.getLastModifiedTime(log.commitFile(version - 1))
              .toInstant()
              .truncatedTo(ChronoUnit.MILLIS);
      Instant time =
          Collections.max(
              List.of(
                  Instant.now().truncatedTo(ChronoUnit.MILLIS),
                  route.head().time().plusMillis(1),
                  headFileTime.plusMillis(1)));
      CommitFile.publish(log.commitFile(version), restore.content(time, options.reason()), time);
    } catch (IOException | RuntimeException e) {
      throw CommitFile.notWritten(e);
    }
    return RollbackResult.of(
        table,
        SnapshotId.of(version),
        null,
        List.of(
            "Not restored: the protocol and the table's properties, other than its constraints, are"
                + " as they were before the rollback.",
            "Restart streaming readers: they stop at a commit that removes rows, or if told to"
                + " ignore such changes, get the restored rows a second time."));
  }

  private List<Check> refusals(Snapshot head, Snapshot target) {
    List<Check> refusals = new ArrayList<>();
    if (ColumnMapping.getColumnMappingMode(head.getTableProperties())
        != ColumnMapping.getColumnMappingMode(target.getTableProperties())) {
      refusals.add(
          new Check.Refusal(
              "The table's column mapping mode has changed since version "
                  + target.getVersion()
                  + ", and restoring it would make the table unreadable.",
              "Choose a version from after that change."));
    }
    if (DeltaFeatures.isOn(head, "delta.appendOnly") && !restore.removed().isEmpty()) {
      refusals.add(
          new Check.Refusal(
              "The table is append-only, and this rollback would remove rows.",
              "Have its owner switch delta.appendOnly off first."));
    }
    if (head.getProtocol().getWriterFeatures().contains("rowTracking")
        && restore.revived().stream().anyMatch(file -> file.add().getBaseRowId().isEmpty())) {
      refusals.add(
          new Check.Refusal(
              "The table tracks rows, and version "
                  + target.getVersion()
                  + " has files from before their rows got ids.",
              "Choose a version from after row tracking was switched on."));
    }
    return refusals;
  }
}
