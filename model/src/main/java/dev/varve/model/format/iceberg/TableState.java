package dev.varve.model.format.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.commit.TableMovedException;
import dev.varve.model.storage.Hints;
import dev.varve.model.storage.Relocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One state of a table's folder: the metadata in force, the files beside it, and the way to the
 * rest.
 *
 * @param listing the metadata files that the folder had, highest number first
 * @param rivals other files that could be the current one, among which the user chose
 * @param superseded whether a newer metadata file exists than the one that the user named
 */
record TableState(
    MetadataFolder folder,
    LoadedMetadata loaded,
    List<MetadataFile> listing,
    List<LoadedMetadata> rivals,
    boolean superseded,
    List<Path> allowed,
    Relocation relocation) {
  private static final Logger LOG = LoggerFactory.getLogger(TableState.class);
  private static final String METADATA = "/metadata/";

  /**
   * @param named the metadata file that the user asked for, if any
   */
  static TableState load(MetadataFolder folder, @Nullable MetadataFile named, List<Path> allowed) {
    List<MetadataFile> listing = folder.files();
    List<LoadedMetadata> candidates =
        named == null ? CurrentMetadata.candidates(listing) : candidatesIfReadable(listing);
    if (named == null && candidates.size() > 1) {
      throw CurrentMetadata.askWhich(candidates);
    }
    Optional<LoadedMetadata> current =
        candidates.stream()
            .filter(candidate -> named == null || candidate.file().equals(named))
            .findFirst();
    LoadedMetadata loaded = current.orElseGet(() -> LoadedMetadata.read(requireNonNull(named)));
    List<LoadedMetadata> rivals =
        candidates.stream().filter(candidate -> !candidate.equals(loaded)).toList();
    return new TableState(
        folder,
        loaded,
        listing,
        rivals,
        current.isEmpty(),
        allowed,
        new Relocation(folder.table(), homes(loaded.metadata()), allowed));
  }

  TableMetadata metadata() {
    return loaded.metadata();
  }

  FileIO io() {
    return new FolderFileIO(relocation);
  }

  /** The same folder with metadata that is not published yet. */
  TableState withDraft(TableMetadata draft) {
    return new TableState(
        folder,
        new LoadedMetadata(loaded.file(), draft, loaded.digest(), loaded.stamp()),
        listing,
        rivals,
        superseded,
        allowed,
        relocation);
  }

  void requireUnchanged() {
    if (!folder.files().equals(listing)
        || !LoadedMetadata.read(loaded.file()).digest().equals(loaded.digest())) {
      throw TableMovedException.sincePreview();
    }
  }

  /** Whether the folder alone would not lead to this state. */
  boolean isPinned() {
    return superseded || !rivals.isEmpty();
  }

  boolean isCatalogManaged() {
    return loaded.file().naming() != MetadataFile.Naming.FOLDER;
  }

  /** A hint never chooses what is read, but one that is ahead tells of a file that is gone. */
  Optional<String> missingNewest() {
    long highest = listing.get(0).number();
    return superseded || listing.get(0).naming() != MetadataFile.Naming.FOLDER
        ? Optional.empty()
        : Hints.ahead(
            folder.path().resolve("version-hint.text"),
            highest,
            version -> folder.path().resolve("v" + version + ".metadata.json"),
            () -> folder.files().get(0).number());
  }

  List<String> notices() {
    List<String> notices = new ArrayList<>();
    String location = metadata().location();
    if (location != null && !relocation.isHere(location)) {
      notices.add(
          "This folder is not where the table says it lives. If this is a copy, "
              + location
              + " is unchanged by anything done here.");
    }
    if (superseded) {
      notices.add(
          "This is the earlier state in "
              + loaded.file().name()
              + ", and is read-only. Open the table's folder for the current one.");
    } else if (!rivals.isEmpty()) {
      notices.add(
          "This is "
              + loaded.file().name()
              + ", but "
              + rivals.get(0).file().name()
              + " could also be the current state.");
    } else if (isCatalogManaged()) {
      notices.add(
          "The metadata is named as a catalog names it, so the current version was inferred from"
              + " the file names, and a catalog will not see a write made here.");
    }
    if (metadata().formatVersion() > IcebergRefusals.NEWEST_WRITABLE_VERSION) {
      notices.add(
          "Iceberg v"
              + metadata().formatVersion()
              + " is not an adopted spec, so this table is read-only.");
    }
    return notices;
  }

  private static List<LoadedMetadata> candidatesIfReadable(List<MetadataFile> listing) {
    try {
      return CurrentMetadata.candidates(listing);
    } catch (VarveException e) {
      LOG.warn("The newest metadata is unreadable, so the named file opens read-only", e);
      return List.of();
    }
  }

  /** Its location, and where it kept its metadata, which differ once a table has been moved. */
  private static Set<String> homes(TableMetadata metadata) {
    Stream<String> files =
        Stream.concat(
            metadata.snapshots().stream().map(Snapshot::manifestListLocation),
            metadata.previousFiles().stream().map(TableMetadata.MetadataLogEntry::file));
    Stream<String> parents =
        files
            .filter(
                file ->
                    file != null
                        && file.contains(METADATA)
                        && file.lastIndexOf('/')
                            == file.lastIndexOf(METADATA) + METADATA.length() - 1)
            .map(file -> file.substring(0, file.lastIndexOf(METADATA)));
    return Stream.concat(Stream.ofNullable(metadata.location()), parents).collect(toSet());
  }
}
