package dev.varve.model.format.paimon.metadata;

import static java.util.stream.Collectors.toCollection;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.manifest.IndexManifestEntry;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFileMeta;

/**
 * All that one snapshot refers to. Paimon's maintenance assumes that a branch holds each of these
 * for one unbroken run of snapshots, and that no other branch holds it.
 */
public record HeldFiles(
    Snapshot snapshot,
    List<ManifestFileMeta> manifests,
    List<ManifestEntry> data,
    List<IndexManifestEntry> indexes) {

  /** As if the snapshot held nothing. */
  public static HeldFiles none(Snapshot snapshot) {
    return new HeldFiles(snapshot, List.of(), List.of(), List.of());
  }

  public Set<String> names() {
    return Stream.of(
            manifests.stream().map(ManifestFileMeta::fileName),
            data.stream().flatMap(HeldFiles::namesOf),
            indexNames(snapshot, indexes))
        .flatMap(names -> names)
        .collect(toCollection(HashSet::new));
  }

  public static Stream<String> namesOf(ManifestEntry entry) {
    return Stream.concat(Stream.of(entry.fileName()), entry.extraFiles().stream());
  }

  /** What expiry deletes by comparing snapshots, with no delete entry. */
  public static Stream<String> indexNames(Snapshot snapshot, List<IndexManifestEntry> indexes) {
    return Stream.concat(
        Stream.of(snapshot.indexManifest(), snapshot.statistics()).filter(Objects::nonNull),
        indexes.stream().map(index -> index.indexFile().fileName()));
  }
}
