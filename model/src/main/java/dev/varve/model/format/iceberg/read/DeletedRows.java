package dev.varve.model.format.iceberg.read;

import static java.util.stream.Collectors.groupingBy;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.format.iceberg.metadata.IcebergRecords;
import dev.varve.model.format.iceberg.metadata.IcebergSchemas;
import dev.varve.model.format.iceberg.metadata.TableState;
import dev.varve.model.storage.WholeFiles;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  DeletedRows(TableState state, Schema schema, DataFileReader reader) {
    this.state = state;
    this.schema = schema;
    this.reader = reader;
  }

  Roaring64NavigableMap in(FileScanTask task, Progress progress) throws IOException {
    // Avro that is cut where a block ends reads as fewer deletes.
    task.deletes().stream()
        .filter(file -> file.format() == FileFormat.AVRO)
        .forEach(
            file ->
                WholeFiles.requireSize(
                    state.relocation().resolve(file.location()), file.fileSizeInBytes(), "expiry"));
    Roaring64NavigableMap deleted = new Roaring64NavigableMap();
    Map<Boolean, List<DeleteFile>> byEquality =
        task.deletes().stream()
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
