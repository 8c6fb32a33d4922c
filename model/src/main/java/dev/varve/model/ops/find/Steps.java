package dev.varve.model.ops.find;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.SplitGroup;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plans a branch's snapshots in turn, an append as no more than what it added. */
public final class Steps {
  private static final Logger LOG = LoggerFactory.getLogger(Steps.class);

  /** It bounds the memory that plans take, and the wait between signs of progress. */
  private static final int MOST_SPLITS_AT_ONCE = 200_000;

  private Steps() {}

  /**
   * @param batches gets the steps oldest first, many at a time, each with its base
   */
  public static void plan(
      ReadableTable table,
      List<Snapshot> snapshots,
      Consumer<List<Step>> batches,
      BiConsumer<SnapshotId, VarveException> unreadable,
      Progress progress) {
    Map<SnapshotId, List<FileSplit>> appends = table.appends(snapshots, progress);
    Map<SnapshotId, Schema> planned = new HashMap<>();
    List<Step> batch = new ArrayList<>();
    long held = 0;
    for (Snapshot snapshot : snapshots) {
      progress.check();
      List<FileSplit> added = appends.get(snapshot.id());
      try {
        Step step =
            added != null && snapshot.schema().equals(planned.get(snapshot.parent()))
                ? new Step(snapshot.id(), snapshot.schema(), snapshot.parent(), added)
                : whole(table, snapshot, progress);
        planned.put(step.id(), step.schema());
        batch.add(step);
        held += step.splits().size();
      } catch (VarveException e) {
        LOG.warn("Snapshot {} cannot be planned", snapshot.id(), e);
        unreadable.accept(snapshot.id(), e);
      }
      if (held > MOST_SPLITS_AT_ONCE) {
        batches.accept(batch);
        batch = new ArrayList<>();
        planned.clear();
        held = 0;
      }
    }
    batches.accept(batch);
  }

  private static Step whole(ReadableTable table, Snapshot snapshot, Progress progress) {
    Version version = table.resolve(Selector.of(snapshot.id()));
    return new Step(
        snapshot.id(),
        version.schema(),
        null,
        SplitGroup.files(version.parts(), progress).toList());
  }
}
