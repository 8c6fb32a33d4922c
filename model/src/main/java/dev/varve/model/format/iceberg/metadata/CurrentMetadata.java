package dev.varve.model.format.iceberg.metadata;

import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.ChoiceNeededException;
import dev.varve.model.net.RemoteException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/**
 * Works out which metadata file is current from the files themselves. Version hints are ignored:
 * they go stale, and can only ever point at a file that is listed anyway.
 */
final class CurrentMetadata {
  /** In a larger folder, only files whose number is out of line are opened. */
  private static final int MOST_FILES_ALL_CHECKED = 300;

  private CurrentMetadata() {}

  /** One file, or several if the folder does not tell. */
  static List<LoadedMetadata> candidates(List<MetadataFile> files) {
    LoadedMetadata highest = readHighest(files);
    Set<String> ancestors = highest.ancestors();
    Map<Long, Long> filesByNumber =
        files.stream().collect(groupingBy(MetadataFile::number, Collectors.counting()));

    List<LoadedMetadata> candidates = new ArrayList<>(List.of(highest));
    for (MetadataFile file : files.subList(1, files.size())) {
      boolean endsARun =
          file.number() < 0
              || filesByNumber.getOrDefault(file.number(), 0L) > 1
              || !filesByNumber.containsKey(file.number() + 1)
              || file.naming() != highest.file().naming();
      if ((endsARun || files.size() <= MOST_FILES_ALL_CHECKED)
          && !ancestors.contains(file.name())
          && isRival(file, highest)
          && !isAncestorOfAny(file, candidates)) {
        LoadedMetadata rival = LoadedMetadata.read(file);
        // A file manager's "v3 copy" is no second opinion.
        if (file.number() >= 0 || !sameContent(rival, highest)) {
          candidates.add(rival);
        }
      }
    }
    List<LoadedMetadata> newest =
        candidates.stream()
            .filter(candidate -> !isAncestorOfAny(candidate.file(), candidates))
            .toList();
    return newest.isEmpty() ? candidates : newest;
  }

  static ChoiceNeededException askWhich(List<LoadedMetadata> candidates) {
    return new ChoiceNeededException(
        candidates.size() + " metadata files could each be this table's current state.",
        "Choose the one that its catalog points to, or ask the table's owner.",
        candidates.stream()
            .map(
                candidate ->
                    new ChoiceNeededException.Choice(
                        candidate.file().path().toString(),
                        candidate.file().name(),
                        describe(candidate.metadata())))
            .toList());
  }

  private static LoadedMetadata readHighest(List<MetadataFile> files) {
    try {
      return LoadedMetadata.read(files.get(0));
    } catch (VarveException unreadable) {
      RemoteException.rethrowIfBehind(unreadable);
      MetadataFile earlier =
          files.stream()
              .skip(1)
              .filter(file -> file.header().isPresent())
              .findFirst()
              .orElseThrow(() -> unreadable);
      throw ChoiceNeededException.earlierState(unreadable, earlier.path());
    }
  }

  /** It has the same number, belongs to another table, or was written later. */
  private static boolean isRival(MetadataFile file, LoadedMetadata highest) {
    TableMetadata metadata = highest.metadata();
    return file.header()
        .filter(
            header ->
                file.number() == highest.file().number()
                    || header.updatedMillis() > metadata.lastUpdatedMillis()
                    || (header.tableUuid() != null
                        && metadata.uuid() != null
                        && !header.tableUuid().equals(metadata.uuid())
                        && !replacedBy(header, metadata)))
        .isPresent();
  }

  /** Whether it is what remains of a table that was dropped before this one was created. */
  private static boolean replacedBy(MetadataFile.Header other, TableMetadata metadata) {
    long created =
        metadata.previousFiles().isEmpty()
            ? metadata.lastUpdatedMillis()
            : metadata.previousFiles().get(0).timestampMillis();
    return other.updatedMillis() < created;
  }

  private static boolean isAncestorOfAny(MetadataFile file, List<LoadedMetadata> others) {
    return others.stream()
        .anyMatch(other -> !other.file().equals(file) && other.ancestors().contains(file.name()));
  }

  private static boolean sameContent(LoadedMetadata one, LoadedMetadata other) {
    return TableMetadataParser.toJson(one.metadata())
        .equals(TableMetadataParser.toJson(other.metadata()));
  }

  private static String describe(TableMetadata metadata) {
    Snapshot head = metadata.currentSnapshot();
    return "written "
        + Times.full(Instant.ofEpochMilli(metadata.lastUpdatedMillis()), Times.UTC)
        + ", "
        + Words.count(metadata.snapshots().size(), "snapshot")
        + (head == null ? "" : ", head " + head.snapshotId())
        + ", table "
        + metadata.uuid();
  }
}
