package dev.varve.model.ops.export;

import static java.util.Objects.requireNonNull;

import dev.varve.model.VarveException;
import dev.varve.model.api.Tables;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.storage.Locations;
import dev.varve.model.storage.SafeFiles;
import dev.varve.model.types.Field;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** Writes rows in one file format. */
public interface RowWriter {
  /** Leaves the stream and the cursor open. */
  void write(List<Field> columns, RowCursor rows, OutputStream out) throws IOException;

  /** Writes a file that appears whole or not at all, and never among a table's own. */
  default void writeFile(List<Field> columns, RowCursor rows, Path file) {
    Path target = Locations.real(file);
    Tables.folderAround(target)
        .ifPresent(
            table -> {
              throw new VarveException(
                  "Varve does not export into a table's folder.",
                  "Choose a place outside " + table + ".");
            });
    try {
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        // A device or a pipe must be written to, not replaced.
        writeTo(file, columns, rows);
      } else if (Files.isDirectory(requireNonNull(target.getParent()))) {
        SafeFiles.replace(target, draft -> writeTo(draft, columns, rows));
      } else {
        throw new NoSuchFileException(String.valueOf(target.getParent()));
      }
    } catch (IOException | UncheckedIOException e) {
      throw VarveException.explain(
          e, "Cannot write " + file, "Choose a folder that you may write to and that has room.");
    }
  }

  private void writeTo(Path file, List<Field> columns, RowCursor rows) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      write(columns, rows, out);
    }
  }
}
