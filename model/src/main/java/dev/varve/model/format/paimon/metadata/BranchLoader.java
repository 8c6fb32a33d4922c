package dev.varve.model.format.paimon.metadata;

import dev.varve.model.VarveException;
import dev.varve.model.api.ChoiceNeededException;
import dev.varve.model.api.table.Ref;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.MetadataJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a folder's branches. One that is damaged does not take the others with it. */
public final class BranchLoader {
  private static final Logger LOG = LoggerFactory.getLogger(BranchLoader.class);
  private static final int MOST_TRIED = 20;

  private final PaimonFolder folder;
  private final Map<String, Branch> branches = new LinkedHashMap<>();
  private final List<String> damage = new ArrayList<>();
  private @Nullable Path pinned;

  /**
   * @param named what the user pointed at, which can be one of main's snapshot files
   */
  public BranchLoader(PaimonFolder folder, List<BranchFiles> listing, Path named) {
    this.folder = folder;
    branches.put(Ref.MAIN, main(listing.get(0), named));
    for (BranchFiles files : listing.subList(1, listing.size())) {
      try {
        branches.put(files.name(), new Branch(folder, files));
      } catch (VarveException e) {
        RemoteException.rethrowIfBehind(e);
        LOG.warn("The branch {} is left out", files.name(), e);
        damage.add("The branch " + files.name() + " is left out. " + e.problem());
      }
    }
    branches
        .values()
        .forEach(
            branch ->
                branch.damage().stream()
                    .limit(MOST_TRIED)
                    .reduce((some, more) -> some + " " + more)
                    .ifPresent(
                        problems -> damage.add("Part of the history is left out. " + problems)));
  }

  public Map<String, Branch> branches() {
    return branches;
  }

  public List<String> damage() {
    return damage;
  }

  /** The snapshot file that main was read up to, if that is not its present state. */
  public Optional<Path> pinned() {
    return Optional.ofNullable(pinned);
  }

  private Branch main(BranchFiles files, Path named) {
    Optional<Long> asked =
        files.snapshots().stream()
            .filter(id -> folder.snapshotFile(Ref.MAIN, id).equals(named))
            .findFirst();
    if (asked.filter(id -> id < files.newest()).isEmpty()) {
      try {
        return new Branch(folder, files);
      } catch (VarveException e) {
        RemoteException.rethrowIfBehind(e);
        if (asked.isEmpty()) {
          throw offerEarlier(files, e);
        }
      }
    }
    pinned = named;
    return upTo(files, asked.orElseThrow());
  }

  private Branch upTo(BranchFiles files, long id) {
    Path file = folder.snapshotFile(Ref.MAIN, id);
    try {
      return new Branch(folder, files.upTo(id, MetadataJson.read(file).path("schemaId").asLong()));
    } catch (IOException e) {
      throw VarveException.explain(e, "Cannot read " + file, "Open an earlier snapshot file.");
    }
  }

  private VarveException offerEarlier(BranchFiles files, VarveException failure) {
    for (long id :
        files.snapshots().stream().sorted(Comparator.reverseOrder()).limit(MOST_TRIED).toList()) {
      try {
        upTo(files, id);
        return ChoiceNeededException.earlierState(failure, folder.snapshotFile(Ref.MAIN, id));
      } catch (VarveException e) {
        RemoteException.rethrowIfBehind(e);
        LOG.warn("Snapshot {} is unreadable too", id, e);
      }
    }
    return failure;
  }
}
