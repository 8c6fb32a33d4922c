package dev.varve.model.format.iceberg.metadata;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** The rule proposed for format v4, that a snapshot must be later than its parent. */
final class ClockRule {
  private static final int FROM_VERSION = 4;

  private final TableState state;
  private final Map<Long, Long> headBefore = new HashMap<>();
  private @Nullable List<MetadataFile.Header> earlierFiles;

  ClockRule(TableState state) {
    this.state = state;
    List<HistoryEntry> log = state.metadata().snapshotLog();
    for (int i = 0; i < log.size(); i++) {
      headBefore.putIfAbsent(log.get(i).snapshotId(), log.get(Math.max(0, i - 1)).snapshotId());
    }
  }

  Optional<String> violation(Snapshot snapshot) {
    boolean root = snapshot.parentId() == null;
    Long beforeId = root ? headBefore.get(snapshot.snapshotId()) : snapshot.parentId();
    Snapshot before = beforeId == null ? null : state.metadata().snapshot(beforeId);
    if (before == null
        || before.snapshotId() == snapshot.snapshotId()
        || snapshot.timestampMillis() > before.timestampMillis()) {
      return Optional.empty();
    }
    if (root) {
      return Optional.of(
          "Its time is not later than that of the head it replaced. It is a root snapshot, which"
              + " the rule proposed for Iceberg v4 exempts.");
    }
    return Optional.of("Its time is not later than its parent's. " + verdict(snapshot));
  }

  private String verdict(Snapshot snapshot) {
    int version = state.metadata().formatVersion();
    if (version < FROM_VERSION) {
      return "Iceberg v" + version + " allows that; a rule proposed for v4 does not.";
    }
    // Every snapshot since v3 has a first row id.
    if (snapshot.firstRowId() == null
        || earlierFiles().stream()
            .anyMatch(
                file ->
                    file.formatVersion() < FROM_VERSION
                        && snapshot.sequenceNumber() <= file.sequenceNumber())) {
      return "It was made before the upgrade to Iceberg v4, so the rule proposed for v4 exempts"
          + " it.";
    }
    if (earlierFiles().stream()
        .anyMatch(
            file ->
                file.formatVersion() >= FROM_VERSION
                    && snapshot.sequenceNumber() > file.sequenceNumber())) {
      return "It was made under Iceberg v4, so it breaks a rule proposed for that version.";
    }
    return "That breaks a rule proposed for Iceberg v4, unless it was made before the upgrade,"
        + " which the remaining metadata does not tell.";
  }

  private List<MetadataFile.Header> earlierFiles() {
    if (earlierFiles == null) {
      Set<String> ancestors = state.loaded().ancestors();
      earlierFiles =
          state.keeper().listing().stream()
              .filter(file -> ancestors.contains(file.name()))
              .flatMap(file -> file.header().stream())
              .toList();
    }
    return earlierFiles;
  }
}
