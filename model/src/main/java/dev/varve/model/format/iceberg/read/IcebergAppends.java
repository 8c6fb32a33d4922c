package dev.varve.model.format.iceberg.read;

import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.format.iceberg.metadata.SummaryReader;
import dev.varve.model.net.RemoteException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds what each of a run of appends added by planning only the last, in which every file has the
 * sequence number of its commit. Format version 1 has no such numbers.
 */
record IcebergAppends(TableMetadata metadata, Function<Snapshot, Planner> planners) {
  private static final Logger LOG = LoggerFactory.getLogger(IcebergAppends.class);

  /**
   * @param ids oldest first
   */
  Map<SnapshotId, List<FileSplit>> of(List<Long> ids, Progress progress) {
    Map<SnapshotId, List<FileSplit>> appends = new HashMap<>();
    for (int i = ids.size() - 1; i >= 0; i--) {
      progress.check();
      Snapshot last = metadata.snapshot(ids.get(i));
      if (!appends.containsKey(SnapshotId.of(last.snapshotId()))
          && filesAppended(last).isPresent()) {
        try {
          addRun(last, appends);
        } catch (RuntimeException e) {
          RemoteException.rethrowIfBehind(e);
          LOG.debug("Snapshot {} fails again when it is planned on its own", last.snapshotId(), e);
        }
      }
    }
    return appends;
  }

  private void addRun(Snapshot last, Map<SnapshotId, List<FileSplit>> appends) {
    Planner planner = planners.apply(last);
    Map<Long, List<IcebergSplit>> bySequence =
        planner.splits(last).stream()
            .collect(groupingBy(split -> LargeManifests.sequenceOf(split.file())));
    for (Snapshot commit = last;
        planners.apply(commit).equals(planner);
        commit = metadata.snapshot(commit.parentId())) {
      List<IcebergSplit> added = bySequence.getOrDefault(commit.sequenceNumber(), List.of());
      if (!filesAppended(commit).equals(Optional.of((long) added.size()))) {
        return;
      }
      appends.put(SnapshotId.of(commit.snapshotId()), List.copyOf(added));
    }
  }

  /** Only where the totals bear out that it did nothing else. */
  private Optional<Long> filesAppended(Snapshot commit) {
    Snapshot parent = commit.parentId() == null ? null : metadata.snapshot(commit.parentId());
    if (parent == null
        || commit.sequenceNumber() == 0
        || !DataOperations.APPEND.equals(commit.operation())) {
      return Optional.empty();
    }
    Long before = new SummaryReader(parent).figures().files();
    Long after = new SummaryReader(commit).figures().files();
    return before == null
            || after == null
            || !Objects.equals(deleteFiles(parent), deleteFiles(commit))
        ? Optional.empty()
        : Optional.of(after - before);
  }

  private static @Nullable String deleteFiles(Snapshot snapshot) {
    return new SummaryReader(snapshot).entries().get(SnapshotSummary.TOTAL_DELETE_FILES_PROP);
  }
}
