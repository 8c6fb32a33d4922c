package dev.varve.model.format.iceberg.read;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Condition;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitGroup;
import dev.varve.model.api.table.Contents;
import dev.varve.model.api.table.Partitioning;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.format.iceberg.metadata.IcebergSpecs;
import dev.varve.model.format.iceberg.metadata.SummaryReader;
import dev.varve.model.format.iceberg.metadata.TableState;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** The files of one snapshot, as the library plans them for one schema. */
public final class IcebergContents implements Contents {
  private final TableState state;
  private final @Nullable Snapshot snapshot;
  private final Schema schema;
  private final boolean latest;
  private final Planner planner;
  private @Nullable List<IcebergSplit> splits;

  public IcebergContents(Planner planner, @Nullable Snapshot snapshot, boolean latest) {
    this.planner = planner;
    this.state = planner.state();
    this.snapshot = snapshot;
    this.schema = planner.schema();
    this.latest = latest;
  }

  @Override
  public List<FileSplit> splits() {
    return Collections.unmodifiableList(planned());
  }

  @Override
  public List<FileSplit> splits(Condition condition) {
    Snapshot read = snapshot;
    return read == null
        ? List.of()
        : List.copyOf(
            reading(
                () ->
                    planner.hasDeletes(read)
                        ? condition.prune(planned())
                        : planner.splits(read, condition)));
  }

  /** A manifest's row count is relied on only if the snapshot's own total bears it out. */
  @Override
  public List<? extends Split> parts() {
    Snapshot read = snapshot;
    Count total = read == null ? null : new SummaryReader(read).figures().rows();
    if (read == null || total == null || !total.exact()) {
      return splits();
    }
    List<ManifestFile> manifests = reading(() -> planner.dataManifests(read));
    boolean counted =
        manifests.stream()
            .allMatch(
                manifest ->
                    manifest.addedRowsCount() != null && manifest.existingRowsCount() != null);
    List<ManifestGroup> groups =
        counted
            ? manifests.stream().map(manifest -> new ManifestGroup(planner, manifest)).toList()
            : List.of();
    return total.value() > 0 && Scans.estimate(groups).equals(total) && !planner.hasDeletes(read)
        ? groups
        : splits();
  }

  private record ManifestGroup(Planner planner, ManifestFile manifest) implements SplitGroup {
    @Override
    public Count estimate() {
      return Count.exactly(manifest.addedRowsCount() + manifest.existingRowsCount());
    }

    @Override
    public List<? extends Split> members(Progress progress) {
      List<IcebergSplit> first = planner.firstSplits(manifest);
      Count firstRows = Scans.estimate(first);
      if (first.isEmpty() || !firstRows.exact() || firstRows.value() >= estimate().value()) {
        return all(progress);
      }
      return List.of(
          SplitGroup.of(firstRows.value(), unused -> first),
          SplitGroup.of(
              estimate().value() - firstRows.value(),
              reader -> {
                List<IcebergSplit> all = all(reader);
                return all.subList(first.size(), all.size());
              }));
    }

    private List<IcebergSplit> all(Progress progress) {
      List<IcebergSplit> members = planner.splits(manifest, progress);
      Count found = Scans.estimate(members);
      if (found.exact() && !found.equals(estimate())) {
        throw new VarveException(
            manifest.path()
                + " lists "
                + found
                + " rows, and its snapshot says "
                + estimate()
                + ".",
            "The table's metadata is damaged. Other snapshots may still be readable.");
      }
      return members;
    }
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
  public Optional<Path> locate(TableFile file) {
    return state.relocation().displayed(file.path());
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
    planned().forEach(split -> files.put(split.file().location(), split.file()));
    planned().stream()
        .map(IcebergSplit::task)
        .forEach(
            task ->
                task.deletes()
                    .forEach(
                        deletes ->
                            files.put(
                                deletes.location() + "@" + deletes.contentOffset(), deletes)));
    return List.copyOf(files.values());
  }

  private synchronized List<IcebergSplit> planned() {
    if (splits == null) {
      splits =
          snapshot == null ? List.of() : reading(() -> planner.splits(requireNonNull(snapshot)));
    }
    return splits;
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
}
