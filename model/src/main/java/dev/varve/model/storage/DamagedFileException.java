package dev.varve.model.storage;

import dev.varve.model.VarveException;
import java.nio.file.Path;

/** A file that a snapshot needs is missing, empty or cut short. */
public final class DamagedFileException extends VarveException {
  private static final long serialVersionUID = 1L;

  private final transient Path file;

  private DamagedFileException(Path file, String state, String remedy) {
    super("A file of this snapshot is " + state + ", so its rows cannot be shown: " + file, remedy);
    this.file = file;
  }

  /**
   * @param cleanup the format's word for what deletes old files
   */
  public static DamagedFileException missing(Path file, String cleanup) {
    return new DamagedFileException(
        file,
        "missing",
        "It was removed by "
            + cleanup
            + ", or left out when the table was copied. Other snapshots may still be readable.");
  }

  public static DamagedFileException cutShort(Path file) {
    return new DamagedFileException(
        file,
        Folders.size(file) == 0 ? "empty" : "cut short",
        "Copy it again, or restore it from a backup. Other snapshots may still be readable.");
  }

  public Path file() {
    return file;
  }
}
