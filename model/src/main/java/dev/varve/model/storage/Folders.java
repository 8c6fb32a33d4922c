package dev.varve.model.storage;

import dev.varve.model.VarveException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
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
    if (!Files.isDirectory(folder)) {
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
    return file.toFile().length() + " " + file.toFile().lastModified();
  }
}
