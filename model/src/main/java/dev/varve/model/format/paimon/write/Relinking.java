package dev.varve.model.format.paimon.write;

import dev.varve.model.Progress;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.FileChecks;
import dev.varve.model.format.paimon.metadata.HeldFiles;
import dev.varve.model.format.paimon.metadata.NewPaimonFiles;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import dev.varve.model.format.paimon.read.PaimonContents;
import dev.varve.model.storage.NewFiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.paimon.FileStore;
import org.apache.paimon.Snapshot;
import org.apache.paimon.index.DeletionVectorMeta;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.index.pk.PrimaryKeyIndexSourceFile;
import org.apache.paimon.index.pk.PrimaryKeyIndexSourceMeta;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.IndexManifestEntry;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFile;
import org.apache.paimon.manifest.ManifestList;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.CatalogEnvironment;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.utils.Pair;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot that follows a head and has a target's files. Expiry deletes whatever an expired
 * snapshot removed, even if it has come back, so a file that the head lacks gets a new name.
 */
final class Relinking {
  private final PaimonFolder folder;
  private final String branch;
  private final TableSchema schema;
  private final HeldFiles head;
  private final HeldFiles target;
  private final NewNames names;
  private final Set<List<Object>> renamed = new HashSet<>();
  private final List<ManifestEntry> base = new ArrayList<>();
  private final List<ManifestEntry> delta = new ArrayList<>();
  private final List<IndexManifestEntry> indexes = new ArrayList<>();
  private final boolean keepsManifests;
  private final @Nullable String statistics;

  /**
   * @param schema the one that the new snapshot names
   * @param endangered the head's files that need a new name even if they stay
   */
  Relinking(
      PaimonFolder folder,
      String branch,
      TableSchema schema,
      HeldFiles head,
      HeldFiles target,
      Set<String> endangered) {
    this.folder = folder;
    this.branch = branch;
    this.schema = schema;
    this.head = head;
    this.target = target;
    this.names = new NewNames(folder.forReading(branch, schema), folder.relocation());
    this.keepsManifests = endangered.isEmpty();
    planData(endangered);
    planIndexes(endangered);
    String analysed =
        target.snapshot().schemaId() == schema.id() ? target.snapshot().statistics() : null;
    this.statistics = analysed == null ? null : names.statistics(analysed);
  }

  /** What the preview says of it. */
  List<Check> checks() {
    return indexes.size() == target.indexes().size()
        ? List.of(names.cost())
        : List.of(
            names.cost(),
            new Check.Warning(
                "Search indexes that name the files are left out. Paimon builds them again when it"
                    + " next compacts those buckets."));
  }

  /**
   * Makes the new names and the manifests. Nothing refers to them until the snapshot is published.
   */
  Snapshot write(
      NewFiles files, long id, long timeMillis, Map<String, String> properties, Progress progress) {
    names.create(files, progress);
    FileStore<?> store =
        folder
            .table(new NewPaimonFiles(files), branch, schema, Map.of(), CatalogEnvironment.empty())
            .store();
    ManifestList lists = store.manifestListFactory().create();
    ManifestFile manifests = store.manifestFileFactory().create();
    Pair<String, Long> baseList =
        lists.write(keepsManifests ? head.manifests() : manifests.write(base));
    Pair<String, Long> deltaList = lists.write(manifests.write(delta));
    Snapshot draft =
        new Snapshot(
            id,
            schema.id(),
            baseList.getLeft(),
            baseList.getRight(),
            deltaList.getLeft(),
            deltaList.getRight(),
            null,
            null,
            indexes.isEmpty()
                ? null
                : store.indexManifestFileFactory().create().writeWithoutRolling(indexes),
            "varve-" + UUID.randomUUID(),
            BatchWriteBuilder.COMMIT_IDENTIFIER,
            Snapshot.CommitKind.OVERWRITE,
            timeMillis,
            ManifestEntry.recordCount(target.data()),
            ManifestEntry.recordCountAdd(delta) - ManifestEntry.recordCountDelete(delta),
            null,
            target.snapshot().watermark(),
            statistics,
            properties,
            nextRowId(),
            null);
    FileChecks.requirePresent(id, new PaimonContents(folder, branch, draft, schema));
    return draft;
  }

  /**
   * A file that stays is renamed in the base, so that no reader of changes takes it for new rows.
   */
  private void planData(Set<String> endangered) {
    Set<ManifestEntry> wanted = new HashSet<>(target.data());
    for (ManifestEntry entry : head.data()) {
      boolean stays = wanted.contains(entry);
      base.add(
          stays && HeldFiles.namesOf(entry).anyMatch(endangered::contains) ? rename(entry) : entry);
      if (!stays) {
        delta.add(
            ManifestEntry.create(
                FileKind.DELETE,
                entry.partition(),
                entry.bucket(),
                entry.totalBuckets(),
                entry.file()));
      }
    }
    // One that a compaction only moved up a level is not held: readers drop an entry once deleted.
    Set<ManifestEntry> held = new HashSet<>(head.data());
    target.data().stream()
        .filter(entry -> !held.contains(entry))
        .map(this::rename)
        .forEach(delta::add);
  }

  private void planIndexes(Set<String> endangered) {
    Set<IndexManifestEntry> held = new HashSet<>(head.indexes());
    for (IndexManifestEntry entry : target.indexes()) {
      IndexFileMeta index = entry.indexFile();
      Predicate<String> isRenamed = name -> renamed.contains(List.of(entry.partition(), name));
      if (sourcesOf(index).noneMatch(isRenamed)) {
        boolean stays =
            held.contains(entry)
                && !endangered.contains(index.fileName())
                && NewNames.vectorsOf(index).stream()
                    .map(DeletionVectorMeta::dataFileName)
                    .noneMatch(isRenamed);
        indexes.add(
            stays
                ? entry
                : names.index(entry, name -> isRenamed.test(name) ? names.of(name) : name));
      }
    }
  }

  /** The index of a keyed table counts rows through its files in the order of their names. */
  private static Stream<String> sourcesOf(IndexFileMeta index) {
    return index.globalIndexMeta() == null || index.globalIndexMeta().sourceMeta() == null
        ? Stream.empty()
        : PrimaryKeyIndexSourceMeta.fromIndexFile(index).sourceFiles().stream()
            .map(PrimaryKeyIndexSourceFile::fileName);
  }

  private ManifestEntry rename(ManifestEntry entry) {
    renamed.add(List.of(entry.partition(), entry.fileName()));
    return names.data(entry);
  }

  /** It never goes back, or a later row would get the id of one that was undone. */
  private @Nullable Long nextRowId() {
    return Stream.of(head.snapshot().nextRowId(), target.snapshot().nextRowId())
        .filter(Objects::nonNull)
        .max(Long::compare)
        .orElse(null);
  }
}
