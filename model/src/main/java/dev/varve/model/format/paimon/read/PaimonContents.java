package dev.varve.model.format.paimon.read;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitGroup;
import dev.varve.model.api.table.Contents;
import dev.varve.model.api.table.Partitioning;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.format.paimon.metadata.AppendedFiles;
import dev.varve.model.format.paimon.metadata.HeldFiles;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import dev.varve.model.format.paimon.metadata.PaimonSchemas;
import dev.varve.model.storage.MetadataJson;
import dev.varve.model.storage.Relocation;
import dev.varve.model.storage.WholeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.FileStore;
import org.apache.paimon.Snapshot;
import org.apache.paimon.index.IndexFileHandler;
import org.apache.paimon.io.DataFilePathFactory;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.IndexManifestEntry;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFile;
import org.apache.paimon.manifest.ManifestFileMeta;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.snapshot.SnapshotReader;
import org.jspecify.annotations.Nullable;

/** The files of one snapshot, as a batch read of the library plans them under one schema. */
public final class PaimonContents implements Contents {
  private final PaimonFolder folder;
  private final String branch;
  private final @Nullable Snapshot snapshot;
  private final TableSchema schema;
  private final Map<Long, Optional<TableSchema>> schemas = new ConcurrentHashMap<>();
  private @Nullable FileStoreTable table;
  private @Nullable List<PaimonSplit> splits;

  public PaimonContents(
      PaimonFolder folder, String branch, @Nullable Snapshot snapshot, TableSchema schema) {
    this.folder = folder;
    this.branch = branch;
    this.snapshot = snapshot;
    this.schema = schema;
  }

  @Override
  public List<FileSplit> splits() {
    return List.copyOf(planned());
  }

  /** Rows are counted from the manifests only if the snapshot's own total bears that out. */
  @Override
  public List<? extends Split> parts() {
    Snapshot held = snapshot;
    return held == null
        ? splits()
        : reading(
            () -> {
              if (!AppendedFiles.canPlan(table(), held)) {
                return splits();
              }
              List<Split> parts =
                  folder
                      .appended()
                      .parts(
                          table(),
                          held.id(),
                          wholeManifests(),
                          split -> new PaimonSplit(table(), split, this::schema));
              return held.totalRecordCount() == Scans.estimate(parts).value() ? parts : splits();
            });
  }

  /**
   * The splits that a commit added, if that is all that it did to a table whose files are read as
   * they are.
   */
  Optional<List<FileSplit>> appended(Snapshot commit) {
    if (commit.commitKind() != Snapshot.CommitKind.APPEND
        || !AppendedFiles.canPlan(table(), commit)) {
      return Optional.empty();
    }
    return reading(
        () -> {
          requireWhole(
              commit.deltaManifestList(), requireNonNullElse(commit.deltaManifestListSize(), 1L));
          List<ManifestFileMeta> manifests =
              table().store().manifestListFactory().create().readDeltaManifests(commit);
          manifests.forEach(manifest -> requireWhole(manifest.fileName(), manifest.fileSize()));
          return manifests.stream().anyMatch(manifest -> manifest.numDeletedFiles() > 0)
              ? Optional.empty()
              : Optional.of(
                  SplitGroup.files(
                          folder
                              .appended()
                              .parts(
                                  table(),
                                  commit.id(),
                                  manifests,
                                  split -> new PaimonSplit(table(), split, this::schema)),
                          new Progress())
                      .toList());
        });
  }

  public synchronized List<PaimonSplit> planned() {
    if (splits == null) {
      splits = snapshot == null ? List.of() : reading(this::plan);
    }
    return splits;
  }

  @Override
  public List<TableFile> files() {
    Relocation relocation = folder.relocation();
    return reading(
        () ->
            entries().stream()
                .map(
                    entry ->
                        new TableFile(
                            relocation.display(pathsOf(entry).toPath(entry).toString()),
                            isHidden(entry) ? "data, not yet compacted" : "data",
                            entry.file().fileFormat(),
                            table().store().pathFactory().getPartitionString(entry.partition()),
                            entry.file().rowCount(),
                            entry.file().fileSize()))
                .sorted(Comparator.comparing(TableFile::path))
                .toList());
  }

  @Override
  public Partitioning partitioning() {
    return Partitioning.by(
        schema.partitionKeys().stream().map(PaimonSchemas.translate(schema)::column).toList());
  }

  @Override
  public Optional<Path> locate(TableFile file) {
    return folder.relocation().displayed(file.path());
  }

  @Override
  public List<Path> neededFiles() {
    return reading(
        () -> {
          Snapshot held = requireNonNull(snapshot);
          FileStore<?> store = table().store();

          List<org.apache.paimon.fs.Path> files = new ArrayList<>();
          Stream.concat(
                  Stream.of(held.baseManifestList(), held.deltaManifestList()),
                  manifests().stream().map(ManifestFileMeta::fileName))
              .map(store.pathFactory()::toManifestFilePath)
              .forEach(files::add);
          for (ManifestEntry entry : entries()) {
            files.addAll(entry.file().collectFiles(pathsOf(entry)));
          }
          if (held.indexManifest() != null) {
            files.add(store.pathFactory().toManifestFilePath(held.indexManifest()));
            IndexFileHandler indexes = store.newIndexFileHandler();
            indexes().stream()
                .filter(index -> index.indexFile().fileSize() > 0)
                .forEach(index -> files.add(indexes.filePath(index)));
          }
          return files.stream()
              .map(org.apache.paimon.fs.Path::toString)
              .map(folder.relocation()::resolve)
              .toList();
        });
  }

  @Override
  public Optional<String> caveat() {
    long hidden =
        reading(
            () ->
                skipsLevelZero() || postpones()
                    ? entries().stream()
                        .filter(this::isHidden)
                        .mapToLong(entry -> entry.file().rowCount())
                        .sum()
                    : 0);
    return hidden == 0
        ? Optional.empty()
        : Optional.of(
            "This snapshot also holds "
                + Words.count(hidden, "new or changed row")
                + " that Paimon shows only after the next compaction.");
  }

  public HeldFiles held() {
    Snapshot held = requireNonNull(snapshot);
    return reading(
        () ->
            new HeldFiles(
                held,
                wholeManifests(),
                table().store().newScan().withSnapshot(held).plan().files(),
                indexes()));
  }

  public List<IndexManifestEntry> indexes() {
    String manifest = requireNonNull(snapshot).indexManifest();
    return manifest == null
        ? List.of()
        : reading(() -> table().store().newIndexFileHandler().readManifest(manifest));
  }

  /** The files that this commit took out, which is what its expiry deletes. */
  public Set<String> removedNames() {
    return reading(
        () -> {
          ManifestFile manifests = table().store().manifestFileFactory().create();
          Set<String> removed = new HashSet<>();
          Set<String> added = new HashSet<>();
          for (ManifestFileMeta manifest :
              table().store().manifestListFactory().create().readDeltaManifests(snapshot)) {
            for (ManifestEntry entry : manifests.read(manifest.fileName())) {
              (entry.kind() == FileKind.ADD ? added : removed)
                  .addAll(HeldFiles.namesOf(entry).toList());
            }
          }
          removed.removeAll(added);
          return removed;
        });
  }

  private List<ManifestFileMeta> manifests() {
    Snapshot held = requireNonNull(snapshot);
    requireWhole(held.baseManifestList(), requireNonNullElse(held.baseManifestListSize(), 1L));
    requireWhole(held.deltaManifestList(), requireNonNullElse(held.deltaManifestListSize(), 1L));
    return table().store().manifestListFactory().create().readDataManifests(held);
  }

  private List<ManifestFileMeta> wholeManifests() {
    List<ManifestFileMeta> manifests = manifests();
    manifests.forEach(manifest -> requireWhole(manifest.fileName(), manifest.fileSize()));
    return manifests;
  }

  /** Only its size shows that a manifest was cut where an Avro block ends. */
  private void requireWhole(String manifest, long bytes) {
    WholeFiles.requireSize(
        folder
            .relocation()
            .resolve(table().store().pathFactory().toManifestFilePath(manifest).toString()),
        bytes,
        "expiry");
  }

  private List<PaimonSplit> plan() {
    wholeManifests();
    SnapshotReader reader = table().newSnapshotReader().withSnapshot(snapshot);
    if (skipsLevelZero()) {
      reader.withLevelFilter(level -> level > 0);
    }
    if (postpones()) {
      reader.onlyReadRealBuckets();
    }
    // The sort is stable, and within a bucket the library's order is that of keys or of writing.
    return reader.read().dataSplits().stream()
        .sorted(Comparator.comparing(DataSplit::bucketPath))
        .flatMap(this::byFile)
        .map(split -> new PaimonSplit(table(), split, this::schema))
        .toList();
  }

  /** Files that need no merging are splits of their own, so that a seek can pass over them. */
  private Stream<DataSplit> byFile(DataSplit split) {
    if (!split.rawConvertible() || table().coreOptions().dataEvolutionEnabled()) {
      return Stream.of(split);
    }
    return IntStream.range(0, split.dataFiles().size())
        .mapToObj(
            i -> {
              DataSplit.Builder single = oneFile(split, i);
              split
                  .deletionFiles()
                  .ifPresent(
                      vectors ->
                          single.withDataDeletionFiles(Collections.singletonList(vectors.get(i))));
              return single.build();
            });
  }

  /** Without its deletion vector. */
  private static DataSplit.Builder oneFile(DataSplit split, int index) {
    return DataSplit.builder()
        .withSnapshot(split.snapshotId())
        .withPartition(split.partition())
        .withBucket(split.bucket())
        .withBucketPath(split.bucketPath())
        .withTotalBuckets(split.totalBuckets())
        .withDataFiles(List.of(split.dataFiles().get(index)))
        .rawConvertible(true);
  }

  private List<ManifestEntry> entries() {
    return snapshot == null
        ? List.of()
        : table().store().newScan().withSnapshot(snapshot).dropStats().plan().files();
  }

  private DataFilePathFactory pathsOf(ManifestEntry entry) {
    return table()
        .store()
        .pathFactory()
        .createDataFilePathFactory(entry.partition(), entry.bucket());
  }

  /** Empty if it is unreadable, which the library's reader then reports. */
  private Optional<TableSchema> schema(long id) {
    return schemas.computeIfAbsent(
        id,
        unused -> {
          try {
            return Optional.of(
                id == schema.id()
                    ? schema
                    : TableSchema.fromJson(
                        MetadataJson.read(folder.schemaFile(branch, id)).toString()));
          } catch (IOException | RuntimeException unreadable) {
            return Optional.empty();
          }
        });
  }

  private boolean isHidden(ManifestEntry entry) {
    return (skipsLevelZero() && entry.level() == 0)
        || (postpones() && entry.bucket() == BucketMode.POSTPONE_BUCKET);
  }

  private boolean skipsLevelZero() {
    return !schema.primaryKeys().isEmpty() && table().coreOptions().batchScanSkipLevel0();
  }

  private boolean postpones() {
    return table().coreOptions().bucket() == BucketMode.POSTPONE_BUCKET;
  }

  private synchronized FileStoreTable table() {
    if (table == null) {
      table = folder.forReading(branch, schema);
    }
    return table;
  }

  private <T> T reading(Supplier<T> manifests) {
    try {
      return manifests.get();
    } catch (RuntimeException e) {
      throw VarveException.explain(
          e,
          "Cannot read snapshot " + (snapshot == null ? "" : snapshot.id()),
          "A manifest is damaged, or the table uses something that Varve cannot read. Other"
              + " snapshots may still be readable.");
    }
  }
}
