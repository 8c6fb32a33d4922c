package dev.varve.model.format.paimon.write;

import dev.varve.model.Progress;
import dev.varve.model.Words;
import dev.varve.model.api.write.Check;
import dev.varve.model.storage.NewFiles;
import dev.varve.model.storage.Relocation;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.paimon.fs.Path;
import org.apache.paimon.index.DeletionVectorMeta;
import org.apache.paimon.index.IndexFileHandler;
import org.apache.paimon.index.IndexFileMeta;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFilePathFactory;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.IndexManifestEntry;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.utils.PathFactory;
import org.jspecify.annotations.Nullable;

/** The names under which one write brings files back, and the links or copies that this takes. */
final class NewNames {
  private static final Pattern LAST_UUID =
      Pattern.compile("(?s)(.*)(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})(.*)");

  private final FileStoreTable table;
  private final Relocation relocation;
  private final Map<String, UUID> uuids = new HashMap<>();
  private final Map<String, String> sources = new LinkedHashMap<>();
  private long bytes;
  private long bytesOutside;

  NewNames(FileStoreTable table, Relocation relocation) {
    this.table = table;
    this.relocation = relocation;
  }

  /** Paimon reads a file's kind, and its writer's number, from the rest of the name. */
  String of(String name) {
    Matcher parts = LAST_UUID.matcher(name);
    return parts.matches()
        ? parts.group(1) + fresh(parts.group(2)) + parts.group(3)
        : fresh("") + "-" + name;
  }

  /** A file at an external path comes into the table's folder, since Varve writes nowhere else. */
  ManifestEntry data(ManifestEntry entry) {
    DataFileMeta old = entry.file();
    DataFileMeta renamed =
        old.newExternalPath(null)
            .rename(of(old.fileName()))
            .copy(old.extraFiles().stream().map(this::of).toList());
    DataFilePathFactory paths =
        table.store().pathFactory().createDataFilePathFactory(entry.partition(), entry.bucket());
    List<Path> from = old.collectFiles(paths);
    List<Path> to = renamed.collectFiles(paths);
    for (int i = 0; i < from.size(); i++) {
      link(from.get(i), to.get(i), i == 0 ? old.fileSize() : 0);
    }
    return ManifestEntry.create(
        FileKind.ADD, entry.partition(), entry.bucket(), entry.totalBuckets(), renamed);
  }

  /**
   * @param dataName the name that a data file of this index has from now on
   */
  IndexManifestEntry index(IndexManifestEntry entry, UnaryOperator<String> dataName) {
    IndexFileMeta old = entry.indexFile();
    LinkedHashMap<String, DeletionVectorMeta> vectors = new LinkedHashMap<>();
    for (DeletionVectorMeta vector : vectorsOf(old)) {
      String name = dataName.apply(vector.dataFileName());
      vectors.put(
          name,
          new DeletionVectorMeta(name, vector.offset(), vector.length(), vector.cardinality()));
    }
    IndexManifestEntry renamed =
        new IndexManifestEntry(
            FileKind.ADD,
            entry.partition(),
            entry.bucket(),
            new IndexFileMeta(
                old.indexType(),
                of(old.fileName()),
                old.fileSize(),
                old.rowCount(),
                old.dvRanges() == null ? null : vectors,
                null,
                old.globalIndexMeta()));
    IndexFileHandler indexes = table.store().newIndexFileHandler();
    if (old.fileSize() > 0 || indexes.existsIndexFile(entry)) {
      link(indexes.filePath(entry), indexes.filePath(renamed), old.fileSize());
    }
    return renamed;
  }

  /** Null where they are gone: no row depends on what ANALYZE found. */
  @Nullable String statistics(String name) {
    PathFactory paths = table.store().pathFactory().statsFileFactory();
    if (!Files.exists(relocation.resolve(paths.toPath(name).toString()))) {
      return null;
    }
    link(paths.toPath(name), paths.toPath(of(name)), 0);
    return of(name);
  }

  static Collection<DeletionVectorMeta> vectorsOf(IndexFileMeta index) {
    return index.dvRanges() == null ? List.of() : index.dvRanges().values();
  }

  void create(NewFiles files, Progress progress) {
    files.duplicate(sources, progress);
  }

  Check cost() {
    if (sources.isEmpty()) {
      return Check.METADATA_ONLY;
    }
    String files = Words.count(sources.size(), "file") + " (" + Words.size(bytes) + ")";
    if (relocation.isRemote()) {
      return new Check.Warning(
          "The store copies "
              + files
              + " to new names, so that no expiry can take them. That takes as much room again.");
    }
    String linked =
        "No data is rewritten or deleted. "
            + files
            + (sources.size() == 1 ? " gets a new name" : " get new names")
            + ", out of reach of any expiry: as hard links, which take no room, or as copies where"
            + " the disk refuses a link.";
    return bytesOutside == 0
        ? new Check.Passed(linked)
        : new Check.Warning(
            linked
                + " "
                + Words.size(bytesOutside)
                + " at external paths is copied into the table's folder.");
  }

  private void link(Path from, Path to, long size) {
    sources.put(to.toString(), from.toString());
    bytes += size;
    bytesOutside += relocation.inside(from.toString()).isPresent() ? 0 : size;
  }

  private UUID fresh(String old) {
    return uuids.computeIfAbsent(old, unused -> UUID.randomUUID());
  }
}
