package dev.varve.model.format.delta.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.api.table.Version;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.Folders;
import dev.varve.model.types.Schema;
import dev.varve.model.types.StateToken;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A Delta table at its newest version. It has one branch, no tags, and a version for every change.
 */
public final class DeltaVersions implements ReadableTable {
  private static final Logger LOG = LoggerFactory.getLogger(DeltaVersions.class);

  private static final int CACHED_VERSIONS = 32;

  private final DeltaLog log;
  private final List<String> listing;
  private final DeltaHistory replay;
  private final History history;
  private final Snapshot head;
  private final Cache<SnapshotId, DeltaContents> contents =
      Caffeine.newBuilder()
          .maximumSize(CACHED_VERSIONS)
          .softValues()
          .executor(Runnable::run)
          .build();

  private final String headStamp;
  private final TableInfo info;
  private final boolean partial;
  private @Nullable DeltaVersions whole;

  /**
   * @param named what the user pointed at, which can be an earlier commit file
   */
  public static DeltaVersions open(DeltaLog log, Path named) {
    List<String> listing = log.files();
    OptionalLong checkpoint =
        log.access().recentFirst() && named.equals(log.table())
            ? RecentCheckpoint.in(log, listing)
            : OptionalLong.empty();
    if (checkpoint.isPresent()) {
      try {
        return new DeltaVersions(log, named, listing, checkpoint.getAsLong());
      } catch (VarveException e) {
        RemoteException.rethrowIfBehind(e);
        LOG.warn(
            "Cannot start from checkpoint {}, so the whole log is read", checkpoint.getAsLong(), e);
      }
    }
    return new DeltaVersions(log, named, listing, 0);
  }

  private DeltaVersions(DeltaLog log, Path named, List<String> listing, long first) {
    this.log = log;
    this.listing = listing;
    this.partial = first > 0;
    long newest = DeltaLog.versionOf(listing.get(listing.size() - 1));
    String file = String.valueOf(named.getFileName());
    long shown =
        listing.contains(file) && log.commitFile(DeltaLog.versionOf(file)).equals(named)
            ? DeltaLog.versionOf(file)
            : newest;
    this.headStamp = Folders.stamp(log.commitFile(shown));
    List<String> replayed =
        listing.stream()
            .filter(name -> first <= DeltaLog.versionOf(name) && DeltaLog.versionOf(name) <= shown)
            .toList();
    Folders.fetchAhead(
        log.table(),
        replayed.stream()
            .filter(name -> name.endsWith(".json"))
            .map(name -> log.commitFile(DeltaLog.versionOf(name))));
    this.replay = new DeltaHistory(log, replayed);
    this.info =
        new TableInfo(
            TableInfo.nameOf(log.table()),
            "delta",
            "Delta",
            false,
            log.table(),
            shown < newest ? named : log.table(),
            log.access(),
            replay.gaps(),
            shown < newest
                ? "This is the earlier state in " + named.getFileName() + "."
                : log.missingAfter(newest).orElse(null),
            false);
    // What the checkpoint's own commit removed is not known without the version before it.
    this.history = replay.historyFrom(partial ? first + 1 : first);
    this.head = history.head(Ref.MAIN).orElseThrow();
  }

  @Override
  public TableInfo info() {
    return info;
  }

  @Override
  public History history() {
    return history;
  }

  @Override
  public String state() {
    return StateToken.of(head.id().toString(), head.summary().toString().getBytes(UTF_8));
  }

  @Override
  public Schema currentSchema(String branch) {
    return head.schema();
  }

  @Override
  public Version resolve(Selector selector) {
    Snapshot snapshot = Selectors.find(history, selector).orElseThrow();
    return new Version(snapshot, snapshot.schema(), contentsOf(snapshot));
  }

  @Override
  public boolean isPartial() {
    return partial;
  }

  /** Empty if this is the whole table as it is now, or an earlier state that was asked for. */
  public Optional<DeltaVersions> newer() {
    if (partial) {
      return whole().newer().or(() -> Optional.of(whole()));
    }
    // A table that was dropped and made again can have the same file names.
    boolean same =
        log.files().equals(listing)
            && Folders.stamp(log.commitFile(head.id().number())).equals(headStamp);
    return same || !info.path().equals(log.table())
        ? Optional.empty()
        : Optional.of(new DeltaVersions(log, log.table(), log.files(), 0));
  }

  /** Read once, for all who wait for it. */
  private synchronized DeltaVersions whole() {
    if (whole == null) {
      whole = new DeltaVersions(log, log.table(), log.files(), 0);
    }
    return whole;
  }

  public DeltaLog log() {
    return log;
  }

  public Snapshot head() {
    return head;
  }

  /** Whether a streaming job recorded its progress with this commit. */
  public boolean hasTransaction(Snapshot commit) {
    return replay.hasTransaction(commit.id());
  }

  @Override
  public Version underCurrentSchema(Snapshot snapshot, String branch) {
    return new Version(snapshot, head.schema(), contentsOf(snapshot).under(contentsOf(head)));
  }

  public void requireUnchanged() {
    if (newer().filter(newer -> !newer.state().equals(state())).isPresent()) {
      throw TableMovedException.sincePreview();
    }
  }

  public String undoWindow() {
    String retention =
        contentsOf(head)
            .snapshot()
            .getTableProperties()
            .getOrDefault("delta.deletedFileRetentionDuration", "7 days")
            .replaceFirst("(?i)^interval ", "");
    return "Undo works until the next commit, and until VACUUM deletes the files that this removes:"
        + " by this table's settings, not for "
        + retention
        + ".";
  }

  public DeltaContents contentsOf(Snapshot snapshot) {
    return contents.get(
        snapshot.id(),
        id ->
            new DeltaContents(
                log,
                id.number(),
                snapshot.schema(),
                requireNonNull(snapshot.figures().rows()).exact() ? replay.lives() : null));
  }

  @Override
  public Map<SnapshotId, List<FileSplit>> appends(List<Snapshot> snapshots, Progress progress) {
    try {
      return replay
          .lives()
          .appends(
              snapshots.stream().map(snapshot -> snapshot.id().number()).collect(toSet()), progress)
          .entrySet()
          .stream()
          .collect(toMap(append -> SnapshotId.of(append.getKey()), Map.Entry::getValue));
    } catch (VarveException failsAgainWhenPlannedWhole) {
      RemoteException.rethrowIfBehind(failsAgainWhenPlannedWhole);
      return Map.of();
    }
  }
}
