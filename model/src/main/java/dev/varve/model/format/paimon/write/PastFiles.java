package dev.varve.model.format.paimon.write;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.format.paimon.metadata.Branch;
import dev.varve.model.format.paimon.metadata.BranchFiles;
import dev.varve.model.format.paimon.metadata.HeldFiles;
import dev.varve.model.format.paimon.metadata.PaimonFolder;
import dev.varve.model.format.paimon.read.PaimonContents;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.MetadataJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.paimon.Snapshot;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks a branch's snapshots which files they name. One that is unreadable names none. */
record PastFiles(PaimonFolder folder, Branch branch) {
  private static final Logger LOG = LoggerFactory.getLogger(PastFiles.class);

  Optional<HeldFiles> held(Snapshot snapshot) {
    return read(snapshot, PaimonContents::held);
  }

  Set<String> names(Snapshot snapshot) {
    return held(snapshot).map(HeldFiles::names).orElseGet(HashSet::new);
  }

  /** Those of the first of these snapshots that is readable. */
  Set<String> namesOfFirst(Collection<Branch.Stored> snapshots) {
    return snapshots.stream()
        .flatMap(stored -> held(stored.snapshot()).stream())
        .findFirst()
        .map(HeldFiles::names)
        .orElseGet(HashSet::new);
  }

  /** Those of these files that the head holds. */
  Set<String> inHead(Set<String> names) {
    return names.isEmpty()
        ? Set.of()
        : branch.head().map(this::names).orElse(Set.of()).stream()
            .filter(names::contains)
            .collect(toSet());
  }

  Set<String> indexNames(Snapshot snapshot) {
    return HeldFiles.indexNames(snapshot, read(snapshot, PaimonContents::indexes).orElse(List.of()))
        .collect(toCollection(HashSet::new));
  }

  Set<String> removedBy(Collection<Snapshot> commits) {
    return commits.stream()
        .flatMap(commit -> read(commit, PaimonContents::removedNames).stream())
        .flatMap(Set::stream)
        .collect(toCollection(HashSet::new));
  }

  /** The expired snapshots that are kept as changelogs, whose own expiry deletes files too. */
  NavigableMap<Long, Snapshot> changelogs() {
    Path home = folder.branchPath(branch.name());
    List<Path> files =
        BranchFiles.numbers(home, "changelog").stream()
            .map(id -> home.resolve("changelog").resolve("changelog-" + id))
            .toList();
    Folders.fetchAhead(folder.path(), files.stream());
    NavigableMap<Long, Snapshot> changelogs = new TreeMap<>();
    for (Path file : files) {
      try {
        Snapshot changelog = Snapshot.fromJson(MetadataJson.read(file).toString());
        changelogs.put(changelog.id(), changelog);
      } catch (IOException | RuntimeException e) {
        RemoteException.rethrowIfBehind(e);
        LOG.warn("Cannot read {}", file, e);
      }
    }
    return changelogs;
  }

  private <T> Optional<T> read(Snapshot snapshot, Function<PaimonContents, T> question) {
    try {
      return Optional.of(
          question.apply(
              new PaimonContents(
                  folder, branch.name(), snapshot, branch.schema(snapshot.schemaId()))));
    } catch (VarveException e) {
      RemoteException.rethrowIfBehind(e);
      LOG.debug("Snapshot {} of {} is unreadable", snapshot.id(), branch.name(), e);
      return Optional.empty();
    }
  }
}
