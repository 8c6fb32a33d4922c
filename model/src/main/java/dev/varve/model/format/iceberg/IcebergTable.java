package dev.varve.model.format.iceberg;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.format.Tables;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.table.History;
import dev.varve.model.table.Schema;
import dev.varve.model.table.Selector;
import dev.varve.model.table.Selectors;
import dev.varve.model.table.Table;
import dev.varve.model.table.TableInfo;
import dev.varve.model.table.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** An Iceberg table at one metadata file. */
final class IcebergTable implements Table {
  private static final int CACHED_VERSIONS = 32;

  private final TableState state;
  private final TableInfo info;
  private final IcebergSchemas schemas;
  private final History history;
  private final Cache<List<Long>, IcebergContents> contents =
      Caffeine.newBuilder()
          .maximumSize(CACHED_VERSIONS)
          .softValues()
          .executor(Runnable::run)
          .build();

  IcebergTable(TableState state) {
    this.state = state;
    Path folder = state.folder().table();
    this.info =
        new TableInfo(
            Tables.nameOf(folder),
            "iceberg",
            "Iceberg v" + state.metadata().formatVersion(),
            true,
            folder,
            state.isPinned() ? state.loaded().file().path() : folder,
            state.notices());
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
        contents.get(
            key,
            unused -> new IcebergContents(state, snapshot, schemas.original(schemaId), latest)));
  }

  @Override
  public Optional<Table> newer() {
    if (state.folder().files().equals(state.listing()) || state.superseded()) {
      return Optional.empty();
    }
    return Optional.of(new IcebergTable(TableState.load(state.folder(), null, state.allowed())));
  }

  @Override
  public RollbackPlan planRollback(RollbackRequest request, Progress progress) {
    return new IcebergRollback(this, state, request, progress);
  }
}
