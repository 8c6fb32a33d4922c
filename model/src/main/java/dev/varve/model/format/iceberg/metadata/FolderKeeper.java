package dev.varve.model.format.iceberg.metadata;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.api.table.Access;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.Hints;
import dev.varve.model.storage.Relocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The names of the files in a table's folder say which metadata is current.
 *
 * @param rivals other files that could be the current one, among which the user chose
 * @param superseded whether a newer metadata file exists than the one that the user named
 */
public record FolderKeeper(
    List<MetadataFile> listing, List<LoadedMetadata> rivals, boolean superseded)
    implements MetadataKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(FolderKeeper.class);
  private static final String METADATA = "/metadata/";

  /**
   * @param named the metadata file that the user asked for, if any
   */
  public static TableState load(
      MetadataFolder folder, @Nullable MetadataFile named, Access access) {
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
        new FolderKeeper(listing, rivals, current.isEmpty()),
        access,
        new Relocation(folder.table(), homes(loaded.metadata()), access.allowed()));
  }

  @Override
  public Optional<Path> pinned(TableState state) {
    return Optional.of(state.loaded().file().path())
        .filter(file -> superseded || !rivals.isEmpty());
  }

  /** A hint never chooses what is read, but one that is ahead tells of a file that is gone. */
  @Override
  public Optional<String> missingNewest(TableState state) {
    MetadataFolder folder = state.folder();
    return superseded || listing.get(0).naming() != MetadataFile.Naming.FOLDER
        ? Optional.empty()
        : Hints.ahead(
            folder.path().resolve("version-hint.text"),
            listing.get(0).number(),
            version -> folder.path().resolve("v" + version + ".metadata.json"),
            () -> folder.files().get(0).number());
  }

  @Override
  public List<String> notices(TableState state) {
    List<String> notices = new ArrayList<>();
    String location = state.metadata().location();
    String name = state.loaded().file().name();
    if (location != null && !state.relocation().isHere(location)) {
      notices.add(
          "This folder is not where the table says it lives. If this is a copy, "
              + location
              + " is unchanged by anything done here.");
    }
    if (superseded) {
      notices.add(
          "This is the earlier state in "
              + name
              + ", and is read-only. Open the table's folder for the current one.");
    } else if (!rivals.isEmpty()) {
      notices.add(
          "This is "
              + name
              + ", but "
              + rivals.get(0).file().name()
              + " could also be the current state.");
    } else if (isCatalogManaged(state)) {
      notices.add(
          "This table seems to belong to a catalog, but was opened as a folder. You may be seeing"
              + " rows of a load that never finished, and other tools will not see a change that"
              + " you make here. Connect to its catalog to see what they see.");
    }
    return notices;
  }

  /** A table that was dropped and made again can have the same file names. */
  @Override
  public Optional<TableState> newer(TableState state) {
    boolean same =
        state.folder().files().equals(listing)
            && Folders.stamp(state.loaded().file().path()).equals(state.loaded().stamp());
    return same || superseded
        ? Optional.empty()
        : Optional.of(load(state.folder(), null, state.access()));
  }

  @Override
  public void requireUnchanged(TableState state) {
    if (!state.folder().files().equals(listing)
        || !LoadedMetadata.read(state.loaded().file()).digest().equals(state.loaded().digest())) {
      throw TableMovedException.sincePreview();
    }
  }

  @Override
  public Optional<Check.Refusal> outdated(TableState state) {
    return superseded
        ? Optional.of(
            new Check.Refusal(
                state.loaded().file().name() + " is not the newest metadata file of this table.",
                "Open the table's folder, and write there."))
        : Optional.empty();
  }

  @Override
  public boolean bypassesCatalog(TableState state) {
    return !superseded && isCatalogManaged(state);
  }

  @Override
  public List<Check> refusals(TableState state, Set<Consent> consents) {
    String uuid = state.metadata().uuid();
    Folders.fetchAhead(state.folder().table(), listing.stream().map(MetadataFile::path));
    Optional<MetadataFile> stranger =
        listing.stream()
            .filter(
                file ->
                    uuid != null
                        && file.header()
                            .map(MetadataFile.Header::tableUuid)
                            .filter(other -> !other.equals(uuid))
                            .isPresent())
            .findFirst();
    String tidy =
        "Have the table's owner move the files that do not belong out of "
            + state.folder().path()
            + ".";
    if (stranger.isPresent()) {
      return List.of(
          new Check.Refusal(
              stranger.get().name()
                  + " belongs to another table, so it is not certain which table this folder is.",
              tidy));
    } else if (isContested(state)) {
      return List.of(
          new Check.Refusal(
              "The metadata files in this folder do not form one numbered line, so other engines"
                  + " might not see a write.",
              tidy));
    } else if (isCatalogManaged(state) && !consents.contains(Consent.NO_CATALOG)) {
      return List.of(
          new Check.Refusal(
              "A catalog seems to manage this table. Tools that go through it would not see a"
                  + " change made in the folder, and their next write would pass over it.",
              "Connect to its catalog and make the change there, or state that no catalog manages"
                  + " this folder.",
              Consent.NO_CATALOG));
    }
    return List.of();
  }

  @Override
  public void publish(TableState state, Proposal proposal) throws IOException {
    new MetadataPublisher(state.folder()).publishAfter(state.loaded(), proposal.json());
  }

  private static boolean isCatalogManaged(TableState state) {
    return state.loaded().file().naming() != MetadataFile.Naming.FOLDER;
  }

  /** A choice between files of one number is settled by writing the next. No other choice is. */
  private boolean isContested(TableState state) {
    MetadataFile file = state.loaded().file();
    return file.number() < 0
        || file.number() != listing.get(0).number()
        || rivals.stream()
            .anyMatch(
                rival ->
                    rival.file().naming() != file.naming()
                        || rival.file().number() != file.number()
                        || !Objects.equals(rival.metadata().uuid(), state.metadata().uuid()));
  }

  private static List<LoadedMetadata> candidatesIfReadable(List<MetadataFile> listing) {
    try {
      return CurrentMetadata.candidates(listing);
    } catch (VarveException e) {
      RemoteException.rethrowIfBehind(e);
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
