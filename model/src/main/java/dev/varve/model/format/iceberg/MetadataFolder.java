package dev.varve.model.format.iceberg;

import dev.varve.model.VarveException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A table's folder "metadata". */
record MetadataFolder(Path table) {
  Path path() {
    return table.resolve("metadata");
  }

  boolean hasMetadata() {
    if (!Files.isDirectory(path())) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path())) {
      return entries.anyMatch(entry -> MetadataFile.at(entry).isPresent());
    } catch (IOException | UncheckedIOException unreadable) {
      // Opening it will say why it cannot be listed.
      return unreadable instanceof AccessDeniedException;
    }
  }

  /** The metadata files, highest number first. */
  List<MetadataFile> files() {
    List<MetadataFile> files;
    try (Stream<Path> entries = Files.list(path())) {
      files =
          entries
              .flatMap(entry -> MetadataFile.at(entry).stream())
              .sorted(
                  Comparator.comparingLong(MetadataFile::number)
                      .reversed()
                      .thenComparing(MetadataFile::name))
              .toList();
    } catch (IOException | UncheckedIOException e) {
      throw VarveException.explain(
          e,
          "Cannot list " + path(),
          "Check that the table is still there and that you may read it.");
    }
    if (files.isEmpty()) {
      throw new VarveException(
          path() + " has no metadata file any more.",
          "Check whether the table was dropped or moved.");
    }
    return files;
  }
}
