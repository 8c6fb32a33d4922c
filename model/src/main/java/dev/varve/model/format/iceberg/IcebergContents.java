package dev.varve.model.format.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.VarveException;
import dev.varve.model.table.Contents;
import dev.varve.model.table.FileSplit;
import dev.varve.model.table.Partitioning;
import dev.varve.model.table.TableFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.jspecify.annotations.Nullable;

/** The files of one snapshot, as the library plans them for one schema. */
final class IcebergContents implements Contents {
  private final TableState state;
  private final @Nullable Snapshot snapshot;
  private final Schema schema;
  private final boolean latest;
  private @Nullable Plan plan;

  private record Plan(List<FileScanTask> tasks, List<FileSplit> splits) {}

  IcebergContents(TableState state, @Nullable Snapshot snapshot, Schema schema, boolean latest) {
    this.state = state;
    this.snapshot = snapshot;
    this.schema = schema;
    this.latest = latest;
  }

  @Override
  public List<FileSplit> splits() {
    return plan().splits();
  }

  @Override
  public List<TableFile> files() {
    Map<Integer, PartitionSpec> specs = IcebergSpecs.forReading(state.metadata(), schema);
    return contentFiles().stream()
        .map(
            file ->
                new TableFile(
                    state.relocation().display(file.location()),
                    content(file),
                    file.format().name().toLowerCase(Locale.ROOT),
                    requireNonNull(specs.get(file.specId())).partitionToPath(file.partition()),
                    file.recordCount(),
                    file.fileSizeInBytes()))
        .toList();
  }

  /** A snapshot does not record its spec, so it is taken from the data that was written last. */
  @Override
  public Partitioning partitioning() {
    TableMetadata metadata = state.metadata();
    if (latest || snapshot == null) {
      return IcebergSpecs.describe(metadata.spec(), schema, metadata);
    }
    Snapshot past = snapshot;
    int specId =
        metadata.specs().size() == 1
            ? metadata.defaultSpecId()
            : reading(
                () ->
                    past.dataManifests(state.io()).stream()
                        .filter(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())
                        .sorted(
                            Comparator.comparing(ManifestFile::hasAddedFiles)
                                .thenComparingLong(ManifestFile::sequenceNumber)
                                .reversed())
                        .map(ManifestFile::partitionSpecId)
                        .findFirst()
                        .orElse(metadata.defaultSpecId()));
    return IcebergSpecs.describe(metadata.spec(specId), schema, metadata);
  }

  @Override
  public List<Path> neededFiles() {
    Stream<String> contents = contentFiles().stream().map(ContentFile::location);
    Stream<String> manifests =
        requireNonNull(snapshot).allManifests(state.io()).stream().map(ManifestFile::path);
    return Stream.of(contents, manifests, Stream.ofNullable(snapshot.manifestListLocation()))
        .flatMap(locations -> locations)
        .map(state.relocation()::resolve)
        .toList();
  }

  /** Data files, then the delete files that apply to them. */
  private List<ContentFile<?>> contentFiles() {
    Map<String, ContentFile<?>> files = new LinkedHashMap<>();
    plan().tasks().forEach(task -> files.put(task.file().location(), task.file()));
    plan()
        .tasks()
        .forEach(
            task ->
                task.deletes()
                    .forEach(
                        deletes ->
                            files.put(
                                deletes.location() + "@" + deletes.contentOffset(), deletes)));
    return List.copyOf(files.values());
  }

  private synchronized Plan plan() {
    if (plan == null) {
      Snapshot planned = snapshot;
      List<FileScanTask> tasks =
          planned == null ? List.of() : reading(() -> tasks(planned, scan -> scan));
      DataFileReader reader = new DataFileReader(state, schema);
      DeletedRows deleted = new DeletedRows(state, schema, reader);
      IcebergStatistics statistics =
          new IcebergStatistics(
              schema,
              name ->
                  reading(
                      () ->
                          tasks(
                              requireNonNull(planned),
                              scan -> scan.includeColumnStats(List.of(name)))));
      plan =
          new Plan(
              tasks,
              tasks.stream()
                  .<FileSplit>map(task -> new IcebergSplit(task, reader, deleted, statistics))
                  .toList());
    }
    return plan;
  }

  /** Oldest first, so that rows keep their place from one snapshot to the next. */
  private List<FileScanTask> tasks(Snapshot planned, UnaryOperator<TableScan> refine) {
    ManifestChecks.requireWhole(state, planned);
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> found =
        refine.apply(new TableAt(state, planned, schema).newScan()).planFiles()) {
      found.forEach(tasks::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, Integer> age = new HashMap<>();
    planned.dataManifests(state.io()).forEach(manifest -> age.put(manifest.path(), age.size()));
    tasks.sort(
        Comparator.comparing(
            FileScanTask::file,
            Comparator.comparingLong(
                    (DataFile file) -> requireNonNullElse(file.dataSequenceNumber(), 0L))
                .thenComparingInt(file -> -age.getOrDefault(file.manifestLocation(), 0))
                .thenComparingLong(file -> requireNonNullElse(file.pos(), 0L))
                .thenComparing(DataFile::location)));
    return tasks;
  }

  private <T> T reading(Supplier<T> manifests) {
    try {
      return manifests.get();
    } catch (RuntimeException e) {
      throw VarveException.explain(
          e,
          "Cannot read the manifests of snapshot " + requireNonNull(snapshot).snapshotId(),
          "A file in the metadata folder is damaged. Other snapshots may still be readable.");
    }
  }

  private static String content(ContentFile<?> file) {
    if (file.format() == FileFormat.PUFFIN) {
      return "deletion vector";
    }
    return file.content().name().toLowerCase(Locale.ROOT).replace('_', ' ');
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
