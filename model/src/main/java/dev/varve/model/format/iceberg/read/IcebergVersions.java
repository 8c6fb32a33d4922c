package dev.varve.model.format.iceberg.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.metadata.IcebergHistory;
import dev.varve.model.format.iceberg.metadata.IcebergSchemas;
import dev.varve.model.format.iceberg.metadata.ManifestCounts;
import dev.varve.model.format.iceberg.metadata.TableState;
import dev.varve.model.types.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** An Iceberg table at one metadata file. */
public final class IcebergVersions implements ReadableTable {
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

  public IcebergVersions(TableState state) {
    this.state = state;
    ManifestCounts.bindEmbedded(state);
    Path folder = state.folder().table();
    this.info =
        new TableInfo(
            TableInfo.nameOf(folder),
            "iceberg",
            "Iceberg v" + state.metadata().formatVersion(),
            true,
            folder,
            state.keeper().pinned(state).orElse(folder),
            state.access(),
            state.notices(),
            state.keeper().missingNewest(state).orElse(null),
            state.keeper().bypassesCatalog(state));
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
    dev.varve.model.api.table.Snapshot found = Selectors.find(history, selector).orElse(null);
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
  public Version underCurrentSchema(dev.varve.model.api.table.Snapshot snapshot, String branch) {
    return new Version(
        snapshot,
        currentSchema(branch),
        new IcebergContents(
            planner(state.metadata().currentSchemaId()),
            state.metadata().snapshot(snapshot.id().number()),
            true));
  }

  private Planner planner(int schemaId) {
    return planners.computeIfAbsent(schemaId, id -> new Planner(state, schemas.original(id)));
  }

  @Override
  public Map<SnapshotId, List<FileSplit>> appends(
      List<dev.varve.model.api.table.Snapshot> snapshots, Progress progress) {
    return new IcebergAppends(state.metadata(), snapshot -> planner(schemas.idOf(snapshot)))
        .of(snapshots.stream().map(found -> found.id().number()).toList(), progress);
  }
}
