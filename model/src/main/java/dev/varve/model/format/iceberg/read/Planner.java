package dev.varve.model.format.iceberg.read;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Condition;
import dev.varve.model.format.iceberg.metadata.IcebergSpecs;
import dev.varve.model.format.iceberg.metadata.ManifestChecks;
import dev.varve.model.format.iceberg.metadata.TableState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseFileScanTask;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.ResidualEvaluator;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;

/**
 * Turns snapshots into splits under one schema. Snapshots share most of their manifests and files,
 * so each is planned once, and a file's deletes are read once.
 */
public final class Planner {
  private static final int MOST_FILES_CACHED = 200_000;
  private static final List<String> WITHOUT_STATISTICS =
      List.of(
          "snapshot_id",
          "file_path",
          "file_ordinal",
          "file_format",
          "block_size_in_bytes",
          "file_size_in_bytes",
          "record_count",
          "partition",
          "key_metadata",
          "split_offsets",
          "sort_order_id");

  private final TableState state;
  private final Schema schema;
  private final Map<Integer, PartitionSpec> specs;
  private final DataFileReader reader;
  private final DeletedRows deleted;
  private final PartitionFilters partitions = new PartitionFilters();
  private final Cache<String, List<IcebergSplit>> byManifest =
      Caffeine.newBuilder()
          .maximumWeight(MOST_FILES_CACHED)
          .weigher((String path, List<IcebergSplit> splits) -> splits.size())
          .softValues()
          .executor(Runnable::run)
          .build();
  private final Cache<String, IcebergSplit> withDeletes =
      Caffeine.newBuilder()
          .maximumSize(MOST_FILES_CACHED)
          .softValues()
          .executor(Runnable::run)
          .build();

  public Planner(TableState state, Schema schema) {
    this.state = state;
    this.schema = schema;
    this.specs = IcebergSpecs.forReading(state.metadata(), schema);
    this.reader = new DataFileReader(state, schema);
    this.deleted = new DeletedRows(state, schema, reader);
  }

  TableState state() {
    return state;
  }

  Schema schema() {
    return schema;
  }

  /**
   * Those with a live file, oldest first, so that rows keep their place from one snapshot to the
   * next.
   */
  List<ManifestFile> dataManifests(Snapshot snapshot) {
    ManifestChecks.requireWhole(state, snapshot);
    List<ManifestFile> manifests = new ArrayList<>(snapshot.dataManifests(state.io()));
    manifests.removeIf(manifest -> !isLive(manifest));
    Collections.reverse(manifests);
    manifests.sort(Comparator.comparingLong(ManifestFile::minSequenceNumber));
    return manifests;
  }

  boolean hasDeletes(Snapshot snapshot) {
    return snapshot.deleteManifests(state.io()).stream().anyMatch(Planner::isLive);
  }

  List<IcebergSplit> splits(Snapshot snapshot) {
    List<IcebergSplit> plain =
        dataManifests(snapshot).stream()
            .flatMap(manifest -> splits(manifest, new Progress()).stream())
            .toList();
    if (!hasDeletes(snapshot)) {
      return plain;
    }
    // Only the library's planner knows which deletes apply to which file.
    Map<List<Object>, FileScanTask> planned = new HashMap<>();
    try (CloseableIterable<FileScanTask> tasks =
        new TableAt(state, snapshot, schema).newScan().planFiles()) {
      tasks.forEach(task -> planned.put(entryOf(task.file()), task));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return plain.stream()
        .map(
            split -> {
              FileScanTask task = requireNonNull(planned.get(entryOf(split.file())));
              return task.deletes().isEmpty()
                  ? split
                  : withDeletes.get(
                      IcebergSplit.identityOf(task) + entryOf(task.file()),
                      unused -> split.with(task));
            })
        .toList();
  }

  /** Of a snapshot without deletes. A manifest that its partitions rule out is not read. */
  List<IcebergSplit> splits(Snapshot snapshot, Condition condition) {
    return condition.prune(
        dataManifests(snapshot).stream()
            .filter(
                manifest ->
                    partitions.mayHold(
                        condition, requireNonNull(specs.get(manifest.partitionSpecId())), manifest))
            .flatMap(manifest -> splits(manifest, new Progress()).stream())
            .toList());
  }

  /** The manifest's files, as if none had deletes. */
  List<IcebergSplit> splits(ManifestFile manifest, Progress progress) {
    return byManifest.get(
        manifest.path(),
        unused ->
            splits(
                manifest,
                LargeManifests.inRowOrder(
                    manifest,
                    files(
                        manifest,
                        state.io(),
                        WITHOUT_STATISTICS,
                        file -> {
                          progress.check();
                          return file.copyWithoutStats();
                        }))));
  }

  /** The first few of those, where they cost less than all do; otherwise none. */
  List<IcebergSplit> firstSplits(ManifestFile manifest) {
    return !LargeManifests.isLarge(manifest)
        ? List.of()
        : byManifest.get(
            "first of " + manifest.path(),
            unused ->
                splits(
                    manifest,
                    LargeManifests.first(
                        manifest,
                        state.io(),
                        io ->
                            files(manifest, io, WITHOUT_STATISTICS, DataFile::copyWithoutStats))));
  }

  private List<IcebergSplit> splits(ManifestFile manifest, List<DataFile> files) {
    PartitionSpec spec = requireNonNull(specs.get(manifest.partitionSpecId()));
    String specJson = PartitionSpecParser.toJson(spec);
    String schemaJson = SchemaParser.toJson(spec.schema());
    ResidualEvaluator all = ResidualEvaluator.unpartitioned(Expressions.alwaysTrue());
    IcebergStatistics statistics =
        new IcebergStatistics(
            schema,
            state.metadata().properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING),
            column ->
                files(
                    manifest,
                    state.io(),
                    List.of("*"),
                    file -> file.copyWithStats(Set.of(column))));
    return files.stream()
        .map(
            file ->
                new IcebergSplit(
                    new BaseFileScanTask(file, null, schemaJson, specJson, all) {
                      /**
                       * Parsing its own copy of the spec would take each file longer than reading
                       * its page.
                       */
                      @Override
                      public PartitionSpec spec() {
                        return spec;
                      }
                    },
                    reader,
                    deleted,
                    statistics,
                    partitions))
        .toList();
  }

  private List<DataFile> files(
      ManifestFile manifest, FileIO io, List<String> columns, UnaryOperator<DataFile> copy) {
    List<DataFile> files = new ArrayList<>();
    try (ManifestReader<DataFile> entries = ManifestFiles.read(manifest, io, specs)) {
      entries.select(columns).forEach(file -> files.add(copy.apply(file)));
    } catch (IOException | RuntimeException e) {
      throw VarveException.explain(
          e,
          "Cannot read " + state.relocation().display(manifest.path()),
          "The file is damaged. Other snapshots may still be readable.");
    }
    return files;
  }

  /** A file can be committed twice, and a delete may apply to only one of the two. */
  private static List<Object> entryOf(DataFile file) {
    return List.of(file.location(), LargeManifests.sequenceOf(file));
  }

  private static boolean isLive(ManifestFile manifest) {
    return manifest.hasAddedFiles() || manifest.hasExistingFiles();
  }

  /** Shows the planner one snapshot and schema as the current ones, whatever came after them. */
  private static final class TableAt extends BaseTable {
    private static final long serialVersionUID = 1L;
    private final Snapshot snapshot;
    private final Schema schema;

    TableAt(TableState state, Snapshot snapshot, Schema schema) {
      super(
          new StaticTableOperations(state.metadata(), state.io()),
          state.folder().table().toString(),
          report -> {});
      this.snapshot = snapshot;
      this.schema = schema;
    }

    @Override
    public Snapshot currentSnapshot() {
      return snapshot;
    }

    @Override
    public Schema schema() {
      return schema;
    }

    @Override
    public Map<Integer, PartitionSpec> specs() {
      return IcebergSpecs.forReading(operations().current(), schema);
    }
  }
}
