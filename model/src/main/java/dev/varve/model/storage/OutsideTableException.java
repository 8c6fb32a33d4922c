package dev.varve.model.storage;

import dev.varve.model.VarveException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Metadata names a file outside the opened folder, and the user has not allowed reading there. */
public final class OutsideTableException extends VarveException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Path folder;

  OutsideTableException(String location, @Nullable Path folder) {
    super(
        "The table uses a file outside its folder: " + location,
        folder == null
            ? "Varve does not contact other places on a table's say-so. Copy that file's folder"
                + " into the table's."
            : "If you trust the table, allow reading "
                + folder
                + " (--allow-path on the command line).");
    this.folder = folder;
  }

  /** The folder to allow, if the file is on the table's own computer or store. */
  public Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }
}
