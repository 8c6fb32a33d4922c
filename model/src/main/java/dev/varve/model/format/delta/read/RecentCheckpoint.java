package dev.varve.model.format.delta.read;

import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.Store;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.OptionalLong;

/**
 * Chooses the checkpoint from which the newest commits of a long log are quicker to read than the
 * log itself.
 *
 * @param leastSpared so many commit files take as long as the smallest checkpoint
 * @param bytesPerCommit so much of a checkpoint takes as long as one commit file
 */
record RecentCheckpoint(int leastSpared, long bytesPerCommit) {
  private static final RecentCheckpoint ON_DISK = new RecentCheckpoint(2_000, 100);
  private static final RecentCheckpoint ON_SERVER = new RecentCheckpoint(200, 5_000);
  private static final int LEAST_SHOWN = 20;

  static OptionalLong in(DeltaLog log, List<String> listing) {
    long latest = DeltaLog.versionOf(listing.get(listing.size() - 1)) - LEAST_SHOWN;
    RecentCheckpoint costs = Store.of(log.table()).isRemote() ? ON_SERVER : ON_DISK;
    return listing.stream()
        .filter(DeltaLog::isCheckpoint)
        .mapToLong(DeltaLog::versionOf)
        .filter(version -> version <= latest)
        .max()
        .stream()
        .filter(version -> costs.pays(version, log, listing))
        .findAny();
  }

  private boolean pays(long version, DeltaLog log, List<String> listing) {
    long spared = version - DeltaLog.versionOf(listing.get(0));
    return spared >= leastSpared
        && listing.stream()
                .filter(name -> DeltaLog.isCheckpoint(name) && DeltaLog.versionOf(name) == version)
                .flatMap(
                    name ->
                        Folders.attributes(log.table().resolve(DeltaLog.FOLDER).resolve(name))
                            .stream())
                .mapToLong(BasicFileAttributes::size)
                .sum()
            <= spared * bytesPerCommit;
  }
}
