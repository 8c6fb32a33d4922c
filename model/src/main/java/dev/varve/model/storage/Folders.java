package dev.varve.model.storage;

import dev.varve.model.VarveException;
import dev.varve.model.net.Concurrently;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Looks into a table's folders. */
public final class Folders {
  private Folders() {}

  /** Sorted; empty if there is no such folder. */
  public static List<String> names(Path folder) {
    return names(folder, name -> true);
  }

  public static List<String> names(Path folder, Predicate<String> wanted) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(entry -> entry.getFileName().toString()).filter(wanted).sorted().toList();
    } catch (NoSuchFileException | NotDirectoryException none) {
      return List.of();
    } catch (IOException | UncheckedIOException e) {
      throw VarveException.explain(
          e,
          "Cannot list " + folder,
          "Check that the table is still there and that you may read it.");
    }
  }

  /** Also true for a folder that may not be listed, so that opening it says why. */
  public static boolean has(Path folder, Predicate<String> name) {
    if (!Store.of(folder).isRemote() && !Files.isDirectory(folder)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.anyMatch(entry -> name.test(entry.getFileName().toString()));
    } catch (IOException | UncheckedIOException unreadable) {
      return unreadable instanceof AccessDeniedException;
    }
  }

  /** Differs once the file has been replaced by another of its name. */
  public static String stamp(Path file) {
    return attributes(file)
        .map(
            found ->
                found.size()
                    + " "
                    + found.lastModifiedTime().toMillis()
                    + (Store.of(file).isRemote() ? " " + found.fileKey() : ""))
        .orElse("");
  }

  /** 0 for a file that is not there. */
  public static long size(Path file) {
    return attributes(file).map(BasicFileAttributes::size).orElse(0L);
  }

  public static Optional<BasicFileAttributes> attributes(Path file) {
    try {
      return Optional.of(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  /** Spares a store the request where the folder has been listed before. */
  public static List<String> namesAsLastSeen(Path folder) {
    return Store.of(folder).lastSeen(folder).orElseGet(() -> names(folder));
  }

  /**
   * Brings the start of many small objects into the cache at once, before they are read in turn.
   */
  public static void fetchAhead(Path table, Stream<Path> files) {
    if (Store.of(table).isRemote()) {
      Concurrently.filter(
          files.toList(),
          file -> {
            try (FileInput in = FileInput.open(file)) {
              return in.read() >= 0;
            } catch (IOException reportedWhenItIsRead) {
              return false;
            }
          });
    }
  }
}
