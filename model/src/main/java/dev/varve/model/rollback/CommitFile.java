package dev.varve.model.rollback;

import dev.varve.model.VarveException;
import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one file whose appearance commits a write. */
public final class CommitFile {
  private static final Logger LOG = LoggerFactory.getLogger(CommitFile.class);

  private CommitFile() {}

  /**
   * @param modified the time that the file must carry, if its format gives that a meaning
   * @throws IOException if nothing was committed
   * @throws TableMovedException if another writer took the name first
   * @throws OutcomeUnknownException if what is there afterwards is not this content
   */
  public static void publish(Path file, byte[] content, @Nullable Instant modified)
      throws IOException {
    try {
      boolean won =
          SafeFiles.publish(
              file,
              draft -> {
                Files.write(draft, content, StandardOpenOption.CREATE_NEW);
                if (modified != null) {
                  Files.setLastModifiedTime(draft, FileTime.from(modified));
                }
              });
      if (!won) {
        throw TableMovedException.sincePreview();
      }
    } catch (IOException e) {
      if (Files.notExists(file)) {
        throw e;
      }
      LOG.warn("Publishing {} failed, yet a file of that name is there", file, e);
    }
    readBack(file, content);
  }

  /** Another engine's rename can replace the file even now. */
  private static void readBack(Path file, byte[] content) {
    try {
      if (!Arrays.equals(Files.readAllBytes(file), content)) {
        throw new OutcomeUnknownException(
            "another writer made " + file.getFileName() + " at the same moment.", null);
      }
    } catch (IOException e) {
      throw new OutcomeUnknownException(file + " cannot be read back.", e);
    }
  }

  /** For a failure that is known to have left the table as it was. */
  public static VarveException notWritten(Exception failure) {
    return VarveException.explain(
        failure,
        "Cannot write the rollback",
        "The table is unchanged. Check that its disk has room and supports hard links.");
  }
}
