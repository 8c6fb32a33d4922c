package dev.varve.model.format.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.format.Tables;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.rollback.RollbackRoute;
import dev.varve.model.table.History;
import dev.varve.model.table.Ref;
import dev.varve.model.table.Schema;
import dev.varve.model.table.Selector;
import dev.varve.model.table.Selectors;
import dev.varve.model.table.Snapshot;
import dev.varve.model.table.SnapshotId;
import dev.varve.model.table.StateToken;
import dev.varve.model.table.Table;
import dev.varve.model.table.TableInfo;
import dev.varve.model.table.Version;
import java.util.List;
import java.util.Optional;

/**
 * A Delta table at its newest version. It has one branch, no tags, and a version for every change.
 */
final class DeltaTable implements Table {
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

  DeltaTable(DeltaLog log) {
    this.log = log;
    this.listing = log.files();
    this.replay = new DeltaHistory(log, listing);
    this.history = replay.history();
    this.head = history.head(Ref.MAIN).orElseThrow();
  }

  @Override
  public TableInfo info() {
    return new TableInfo(
        Tables.nameOf(log.table()), "delta", "Delta", false, log.table(), log.table(), List.of());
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
  public Optional<Table> newer() {
    return log.files().equals(listing) ? Optional.empty() : Optional.of(new DeltaTable(log));
  }

  @Override
  public RollbackPlan planRollback(RollbackRequest request, Progress progress) {
    RollbackRoute route = RollbackRoute.find(history, request);
    boolean undoesJobProgress =
        route.undone().stream().map(Snapshot::id).anyMatch(replay::hasTransaction);
    return new DeltaRollback(this, log, request, route, undoesJobProgress, progress);
  }

  DeltaContents contentsOf(Snapshot snapshot) {
    return contents.get(
        snapshot.id(), id -> new DeltaContents(log, id.number(), snapshot.schema()));
  }
}
