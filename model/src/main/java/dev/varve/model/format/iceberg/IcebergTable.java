package dev.varve.model.format.iceberg;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.commit.Consent;
import dev.varve.model.commit.RefChange;
import dev.varve.model.commit.RefPlan;
import dev.varve.model.format.Tables;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.table.History;
import dev.varve.model.table.Ref;
import dev.varve.model.table.Schema;
import dev.varve.model.table.Selector;
import dev.varve.model.table.Selectors;
import dev.varve.model.table.Table;
import dev.varve.model.table.TableInfo;
import dev.varve.model.table.Version;
import dev.varve.model.values.Sql;
import dev.varve.model.write.BranchWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** An Iceberg table at one metadata file. */
final class IcebergTable implements Table {
  private static final int CACHED_VERSIONS = 32;

  private final TableState state;
  private final TableInfo info;
  private final IcebergSchemas schemas;
  private final History history;
  private final Map<Integer, Planner> planners = new ConcurrentHashMap<>();
  private final Cache<List<Long>, IcebergContents> contents =
      Caffeine.newBuilder()
          .maximumSize(CACHED_VERSIONS)
          .softValues()
          .executor(Runnable::run)
          .build();

  IcebergTable(TableState state) {
    this.state = state;
    ManifestCounts.bindEmbedded(state);
    Path folder = state.folder().table();
    this.info =
        new TableInfo(
            Tables.nameOf(folder),
            "iceberg",
            "Iceberg v" + state.metadata().formatVersion(),
            true,
            folder,
            state.keeper().pinned(state).orElse(folder),
            state.access(),
            state.notices(),
            state.keeper().missingNewest(state).orElse(null));
    this.schemas = new IcebergSchemas(state.metadata());
    this.history = new IcebergHistory(state, schemas).build();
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
    return state.loaded().digest();
  }

  @Override
  public Schema currentSchema(String branch) {
    return schemas.translated(state.metadata().currentSchemaId());
  }

  @Override
  public Version resolve(Selector selector) {
    TableMetadata metadata = state.metadata();
    dev.varve.model.table.Snapshot found = Selectors.find(history, selector).orElse(null);
    Snapshot snapshot = found == null ? null : metadata.snapshot(found.id().number());
    boolean latest = selector instanceof Selector.Head;
    int schemaId = latest || snapshot == null ? metadata.currentSchemaId() : schemas.idOf(snapshot);
    List<Long> key =
        List.of(snapshot == null ? -1 : snapshot.snapshotId(), latest ? -1L : schemaId);
    return new Version(
        found,
        schemas.translated(schemaId),
        contents.get(key, unused -> new IcebergContents(planner(schemaId), snapshot, latest)));
  }

  @Override
  public Optional<Table> newer() {
    return state.keeper().newer(state).map(IcebergTable::new);
  }

  @Override
  public RollbackPlan planRollback(RollbackRequest request, Progress progress) {
    return new IcebergRollback(this, state, request, progress);
  }

  @Override
  public Version underCurrentSchema(dev.varve.model.table.Snapshot snapshot, String branch) {
    return new Version(
        snapshot,
        currentSchema(branch),
        new IcebergContents(
            planner(state.metadata().currentSchemaId()),
            state.metadata().snapshot(snapshot.id().number()),
            true));
  }

  @Override
  public BranchWriter writer(String branch) {
    return new IcebergWriter(this, state, branch);
  }

  @Override
  public RefPlan planRef(RefChange change, Set<Consent> consents) {
    return IcebergRefs.plan(this, state, change, consents);
  }

  @Override
  public String sparkSource(Selector selector) {
    String name = Sql.sparkTable(info.name());
    if (selector instanceof Selector.Head head) {
      return head.branch().equals(Ref.MAIN)
          ? name
          : name + " VERSION AS OF " + Sql.sparkString(head.branch());
    }
    return name + " VERSION AS OF " + Selectors.find(history, selector).orElseThrow().id();
  }

  @Override
  public String sparkHistory() {
    return "SELECT * FROM " + Sql.sparkTable(info.name()) + ".snapshots";
  }

  private Planner planner(int schemaId) {
    return planners.computeIfAbsent(schemaId, id -> new Planner(state, schemas.original(id)));
  }
}
