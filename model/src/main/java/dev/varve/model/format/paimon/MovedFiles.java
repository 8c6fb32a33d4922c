package dev.varve.model.format.paimon;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFile;
import org.apache.paimon.manifest.ManifestList;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.Pair;

/**
 * A compaction can move a file up a level without rewriting it, and the library's rollback moves it
 * back by deleting it there. Readers drop every entry that any manifest deletes, so when the next
 * compaction moved it up again, its rows would vanish. Here such a file is put on its old level in
 * the snapshot's base, which leaves no deletion behind.
 */
final class MovedFiles {
  private MovedFiles() {}

  static Snapshot settled(FileStoreTable table, Snapshot draft) {
    ManifestList lists = table.store().manifestListFactory().create();
    ManifestFile manifests = table.store().manifestFileFactory().create();
    List<ManifestEntry> delta =
        lists.readDeltaManifests(draft).stream()
            .flatMap(manifest -> manifests.read(manifest.fileName()).stream())
            .toList();
    Set<List<Object>> deleted =
        delta.stream()
            .filter(entry -> entry.kind() == FileKind.DELETE)
            .map(MovedFiles::fileOf)
            .collect(toSet());
    List<ManifestEntry> moved =
        delta.stream()
            .filter(entry -> entry.kind() == FileKind.ADD && deleted.contains(fileOf(entry)))
            .toList();
    if (moved.isEmpty()) {
      return draft;
    }
    Set<List<Object>> files = moved.stream().map(MovedFiles::fileOf).collect(toSet());
    Predicate<ManifestEntry> stays = entry -> !files.contains(fileOf(entry));
    List<ManifestEntry> base =
        lists.read(draft.baseManifestList()).stream()
            .flatMap(manifest -> manifests.read(manifest.fileName()).stream())
            .toList();
    Pair<String, Long> newBase =
        lists.write(
            manifests.write(Stream.concat(base.stream().filter(stays), moved.stream()).toList()));
    Pair<String, Long> newDelta =
        lists.write(manifests.write(delta.stream().filter(stays).toList()));
    // Only files that this commit wrote can be deleted through its file access.
    lists.readDataManifests(draft).forEach(manifest -> manifests.delete(manifest.fileName()));
    List.of(draft.baseManifestList(), draft.deltaManifestList()).forEach(lists::delete);
    return SnapshotPublisher.rebuilt(
        draft, newBase, newDelta, draft.schemaId(), draft.timeMillis(), draft.properties());
  }

  private static List<Object> fileOf(ManifestEntry entry) {
    return List.of(entry.partition(), entry.bucket(), entry.fileName());
  }
}
