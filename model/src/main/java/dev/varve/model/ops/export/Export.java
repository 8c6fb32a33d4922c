package dev.varve.model.ops.export;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.Tables;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.query.rows.FileCopy;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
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

/** Some rows of a query's result, on their way out of Varve. */
public record Export(Relation relation, Query query, long offset, long limit, Progress progress) {
  public static Export of(Relation relation, Query query, Progress progress) {
    return new Export(relation, query, 0, Rows.NO_LIMIT, progress);
  }

  public List<Field> columns() {
    return query.columns();
  }

  public RowCursor open() {
    return Rows.stream(relation, query, offset, limit, progress);
  }

  /** Writes a file that appears whole or not at all, and never among a table's own. */
  public void toFile(RowWriter writer, Path file) {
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
        stream(writer, file);
      } else if (Files.isDirectory(requireNonNull(target.getParent()))) {
        SafeFiles.replace(target, draft -> writer.fill(this, draft));
      } else {
        throw new NoSuchFileException(String.valueOf(target.getParent()));
      }
    } catch (IOException | UncheckedIOException e) {
      throw VarveException.explain(
          e, "Cannot write " + file, "Choose a folder that you may write to and that has room.");
    }
  }

  void stream(RowWriter writer, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      writer.write(this, out);
    }
  }

  void copy(FileCopy copy) throws IOException {
    // A folder that cannot be written to is then reported as such, and not as a failed query.
    Files.write(copy.file(), new byte[0]);
    Rows.copy(relation, query, offset, limit, copy, progress);
  }
}
