package dev.varve.model.ops.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import dev.varve.model.net.Concurrently;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the files of a version that are gone from storage. */
public final class MissingFiles {
  /**
   * A listing gives a thousand names a request, but a folder can hold many more than are wanted.
   */
  private static final int FEWEST_WORTH_A_LISTING = 3;

  private MissingFiles() {}

  /**
   * It reads no file. One that lies where the table may not read is not looked for.
   *
   * @param files some or all of the version's
   */
  public static Set<TableFile> among(Version version, List<TableFile> files, Progress progress) {
    Map<Path, Map<String, List<TableFile>>> byFolder = new HashMap<>();
    for (TableFile file : files) {
      progress.check();
      version
          .contents()
          .locate(file)
          .ifPresent(
              path ->
                  byFolder
                      .computeIfAbsent(requireNonNull(path.getParent()), folder -> new HashMap<>())
                      .computeIfAbsent(path.getFileName().toString(), name -> new ArrayList<>())
                      .add(file));
    }
    return Concurrently.map(
            List.copyOf(byFolder.entrySet()),
            folder -> missingIn(folder.getKey(), folder.getValue(), progress))
        .stream()
        .flatMap(List::stream)
        .collect(toSet());
  }

  private static List<TableFile> missingIn(
      Path folder, Map<String, List<TableFile>> byName, Progress progress) {
    progress.check();
    Predicate<String> isThere = presence(folder, byName.size(), progress);
    return byName.entrySet().stream()
        .filter(
            named -> {
              progress.check();
              return !isThere.test(named.getKey());
            })
        .flatMap(named -> named.getValue().stream())
        .toList();
  }

  private static Predicate<String> presence(Path folder, int wanted, Progress progress) {
    Store store = Store.of(folder);
    if (!store.isRemote()) {
      // A file in a folder that may not be entered is not known to be missing.
      return name -> !Files.notExists(folder.resolve(name));
    }
    if (wanted < FEWEST_WORTH_A_LISTING) {
      return name -> store.holdsNow(folder.resolve(name));
    }
    return Set.copyOf(
            Folders.names(
                folder,
                name -> {
                  progress.check();
                  return true;
                }))
        ::contains;
  }
}
