package dev.varve.model.format.iceberg.read;

import static java.util.stream.Collectors.groupingBy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.api.scan.Deletes;
import dev.varve.model.api.scan.Split;
import dev.varve.model.format.iceberg.metadata.IcebergRecords;
import dev.varve.model.format.iceberg.metadata.IcebergSchemas;
import dev.varve.model.format.iceberg.metadata.TableState;
import dev.varve.model.storage.WholeFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.StructLikeSet;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * Finds the positions that deletes take out of a data file. Equality deletes are turned into
 * positions too, so that counting and seeking work the same for every kind.
 */
final class DeletedRows {
  private static final long CACHE_BYTES = 128L << 20;

  private final TableState state;
  private final Schema schema;
  private final DataFileReader reader;
  private final dev.varve.model.types.Schema columns;
  private final Map<String, Split> keyFiles = new ConcurrentHashMap<>();

  DeletedRows(TableState state, Schema schema, DataFileReader reader) {
    this.state = state;
    this.schema = schema;
    this.reader = reader;
    this.columns = IcebergSchemas.translate(schema);
  }

  /**
   * Equality deletes are left for a query to match, where their keys are plain columns of this
   * schema.
   */
  Deletes of(FileScanTask task) {
    Map<Boolean, List<DeleteFile>> byMatching =
        task.deletes().stream().collect(Collectors.partitioningBy(this::hasPlainKey));
    List<Deletes.Equality> equality = new ArrayList<>();
    byMatching.getOrDefault(true, List.of()).stream()
        .collect(groupingBy(file -> Set.copyOf(file.equalityFieldIds())))
        .forEach(
            (ids, files) ->
                equality.add(
                    new Deletes.Equality(
                        columns.columns(ids), files.stream().map(this::asSplit).toList())));
    return new Deletes(
        progress -> positions(task, byMatching.getOrDefault(false, List.of()), progress), equality);
  }

  Roaring64NavigableMap in(FileScanTask task, Progress progress) throws IOException {
    return in(task, task.deletes(), progress);
  }

  private boolean hasPlainKey(DeleteFile file) {
    return file.content() == FileContent.EQUALITY_DELETES
        && file.format() == FileFormat.PARQUET
        && file.equalityFieldIds().stream()
            .allMatch(
                id ->
                    columns
                        .find(id)
                        .filter(
                            column ->
                                column.type().children().isEmpty() && !column.type().isFloating())
                        .isPresent());
  }

  private Split asSplit(DeleteFile file) {
    return keyFiles.computeIfAbsent(file.location(), unused -> new KeyFile(file, reader));
  }

  private RoaringBitmap positions(FileScanTask task, List<DeleteFile> files, Progress progress) {
    RoaringBitmap positions = new RoaringBitmap();
    try {
      in(task, files, progress)
          .forEach(
              position -> {
                if (position < task.file().recordCount()) {
                  positions.add((int) position);
                }
              });
    } catch (IOException | RuntimeException e) {
      progress.check();
      throw reader.unreadable(task, e);
    }
    return positions;
  }

  private Roaring64NavigableMap in(FileScanTask task, List<DeleteFile> deletes, Progress progress)
      throws IOException {
    // Avro that is cut where a block ends reads as fewer deletes.
    deletes.stream()
        .filter(file -> file.format() == FileFormat.AVRO)
        .forEach(
            file ->
                WholeFiles.requireSize(
                    state.relocation().resolve(file.location()), file.fileSizeInBytes(), "expiry"));
    Roaring64NavigableMap deleted = new Roaring64NavigableMap();
    Map<Boolean, List<DeleteFile>> byEquality =
        deletes.stream()
            .collect(
                Collectors.partitioningBy(file -> file.content() == FileContent.EQUALITY_DELETES));
    List<DeleteFile> positional = byEquality.getOrDefault(false, List.of());
    if (!positional.isEmpty()) {
      new Loader(state, "")
          .loadPositionDeletes(positional, task.file().location())
          .forEach(deleted::addLong);
    }
    Map<Set<Integer>, List<DeleteFile>> byKey =
        byEquality.getOrDefault(true, List.of()).stream()
            .collect(groupingBy(file -> Set.copyOf(file.equalityFieldIds())));
    for (Map.Entry<Set<Integer>, List<DeleteFile>> entry : byKey.entrySet()) {
      addMatching(task, entry.getKey(), entry.getValue(), deleted, progress);
    }
    return deleted;
  }

  /** The key columns can have been dropped since, and the deletes still count. */
  private void addMatching(
      FileScanTask task,
      Set<Integer> keyIds,
      List<DeleteFile> files,
      Roaring64NavigableMap deleted,
      Progress progress)
      throws IOException {
    Schema owner =
        IcebergSchemas.having(keyIds, schema, state.metadata())
            .orElseThrow(
                () ->
                    new IOException(
                        "its deletes name the fields " + keyIds + ", which no schema has"));
    Schema key = TypeUtil.select(owner, keyIds);
    StructLikeSet deletedKeys =
        new Loader(state, key.asStruct().toString()).loadEqualityDeletes(files, key);
    InternalRecordWrapper wrapper = new InternalRecordWrapper(key.asStruct());
    AtomicLong next = new AtomicLong();
    reader
        .open(
            task,
            key,
            IcebergSchemas.translate(key).columns(),
            DataFileReader.Start.BEGINNING,
            progress)
        .drain(
            row -> {
              progress.check();
              long position = next.getAndIncrement();
              if (deletedKeys.contains(wrapper.wrap(IcebergRecords.record(key.asStruct(), row)))) {
                deleted.addLong(position);
              }
            });
  }

  /** One delete file usually applies to many data files, in many snapshots. */
  private static final class Loader extends BaseDeleteLoader {
    private record Weighed(Object value, long bytes) {}

    private static final Cache<List<Object>, Weighed> CACHE =
        Caffeine.newBuilder()
            .maximumWeight(CACHE_BYTES)
            .weigher((List<Object> key, Weighed entry) -> (int) entry.bytes())
            .softValues()
            .build();

    private final List<String> scope;

    Loader(TableState state, String projection) {
      super(file -> state.io().newInputFile(file.location()));
      this.scope = List.of(state.folder().table().toString(), state.loaded().digest(), projection);
    }

    @Override
    protected boolean canCache(long bytes) {
      return bytes >= 0 && bytes < CACHE_BYTES;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected <V> V getOrLoad(String location, Supplier<V> load, long bytes) {
      return (V)
          CACHE.get(List.of(scope, location), unused -> new Weighed(load.get(), bytes)).value();
    }
  }
}
