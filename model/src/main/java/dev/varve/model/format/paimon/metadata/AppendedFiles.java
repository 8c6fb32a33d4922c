package dev.varve.model.format.paimon.metadata;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.manifest.FileEntry;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFileMeta;
import org.apache.paimon.operation.FileStoreScan;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.SplitGenerator;
import org.apache.paimon.utils.FileStorePathFactory;

/**
 * Plans a page of a table whose files are read as they are. Snapshots share their manifests'
 * entries, and a file becomes a split only when a reader gets near it. Writes and diffs rest on the
 * library's own plan.
 */
public final class AppendedFiles {
  private static final int MOST_FILES_CACHED = 120_000;

  /** A seek passes over so many files at once. */
  private static final int RUN = 256;

  private record Bucket(
      BinaryRow partition, int number, String path, List<ManifestEntry> entries) {}

  private final Cache<String, List<ManifestEntry>> byManifest =
      Caffeine.newBuilder()
          .maximumWeight(MOST_FILES_CACHED)
          .weigher((String name, List<ManifestEntry> entries) -> entries.size())
          .softValues()
          .executor(Runnable::run)
          .build();

  public static boolean canPlan(FileStoreTable table, org.apache.paimon.Snapshot snapshot) {
    return table.primaryKeys().isEmpty()
        && snapshot.indexManifest() == null
        && !table.coreOptions().dataEvolutionEnabled()
        && table.coreOptions().bucket() != BucketMode.POSTPONE_BUCKET;
  }

  /** In the order of the snapshot's splits. */
  public List<Split> parts(
      FileStoreTable table,
      long snapshotId,
      List<ManifestFileMeta> manifests,
      Function<DataSplit, Split> toSplit) {
    SplitGenerator order = table.newSnapshotReader().splitGenerator();
    List<Split> parts = new ArrayList<>();
    for (Bucket bucket : buckets(table, manifests)) {
      List<DataFileMeta> files =
          order.splitForBatch(bucket.entries().stream().map(ManifestEntry::file).toList()).stream()
              .flatMap(group -> group.files.stream())
              .toList();
      Function<DataFileMeta, Split> split =
          file ->
              toSplit.apply(
                  DataSplit.builder()
                      .withSnapshot(snapshotId)
                      .withPartition(bucket.partition())
                      .withBucket(bucket.number())
                      .withBucketPath(bucket.path())
                      .withTotalBuckets(bucket.entries().get(0).totalBuckets())
                      .withDataFiles(List.of(file))
                      .rawConvertible(true)
                      .build());
      for (int start = 0; start < files.size(); start += RUN) {
        List<DataFileMeta> run = files.subList(start, Math.min(files.size(), start + RUN));
        parts.add(
            SplitGroup.of(
                run.stream().mapToLong(DataFileMeta::rowCount).sum(),
                unused -> run.stream().map(split).toList()));
      }
    }
    return parts;
  }

  /** By path. Null and blank partitions share one, and among those the library's order holds. */
  private List<Bucket> buckets(FileStoreTable table, List<ManifestFileMeta> manifests) {
    FileStorePathFactory paths = table.store().pathFactory();
    List<Bucket> buckets = new ArrayList<>();
    FileStoreScan.Plan.groupByPartFiles(liveEntries(table, manifests))
        .forEach(
            (partition, byNumber) ->
                byNumber.forEach(
                    (number, entries) ->
                        buckets.add(
                            new Bucket(
                                partition,
                                number,
                                paths.bucketPath(partition, number).toString(),
                                entries))));
    buckets.sort(Comparator.comparing(Bucket::path));
    return buckets;
  }

  /** As in the library's scan, a file that any manifest deletes is gone wherever it was added. */
  private List<ManifestEntry> liveEntries(FileStoreTable table, List<ManifestFileMeta> manifests) {
    List<ManifestEntry> all =
        manifests.stream()
            .flatMap(
                manifest ->
                    byManifest
                        .get(
                            manifest.fileName(),
                            name ->
                                table
                                    .store()
                                    .manifestFileFactory()
                                    .create()
                                    .read(name, manifest.fileSize()))
                        .stream())
            .toList();
    Set<FileEntry.Identifier> deleted =
        all.stream()
            .filter(entry -> entry.kind() == FileKind.DELETE)
            .map(FileEntry::identifier)
            .collect(toSet());
    return deleted.isEmpty()
        ? all
        : all.stream()
            .filter(entry -> entry.kind() == FileKind.ADD && !deleted.contains(entry.identifier()))
            .toList();
  }
}
