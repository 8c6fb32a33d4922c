package dev.varve.model.api.write;

import dev.varve.model.VarveException;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.NewFiles;
import dev.varve.model.storage.Store;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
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
    Store store = Store.of(file);
    store.requirePutIfAbsent(file);
    try {
      if (!store.putIfAbsent(file, content, modified)) {
        throw TableMovedException.sincePreview();
      }
    } catch (RemoteException e) {
      CommitStatus.settle(
          e,
          () ->
              !store.holdsNow(file)
                  ? CommitStatus.UNCHANGED
                  : holds(file, content) ? CommitStatus.COMMITTED : CommitStatus.SUPERSEDED);
    } catch (IOException e) {
      if (Files.notExists(file)) {
        throw e;
      }
      LOG.warn("Publishing {} failed, yet a file of that name is there", file, e);
    }
    if (store.canRename()) {
      readBack(file, content);
    }
  }

  private static boolean holds(Path file, byte[] content) {
    try {
      return Arrays.equals(Files.readAllBytes(file), content);
    } catch (IOException e) {
      throw new OutcomeUnknownException(file + " cannot be read back.", e);
    }
  }

  /** Another engine's rename can replace the file even now. */
  private static void readBack(Path file, byte[] content) {
    if (!holds(file, content)) {
      throw new OutcomeUnknownException(
          "another writer made " + file.getFileName() + " at the same moment.", null);
    }
  }

  /** For a failure that is known to have left the table as it was. */
  public static VarveException notWritten(Exception failure) {
    if (failure instanceof CancellationException) {
      return new VarveException("The write was cancelled.", "The table is unchanged.");
    }
    return VarveException.explain(
        failure,
        "Cannot write to the table",
        isOfTheDisk(failure)
            ? "The table is unchanged. Check that its disk has room and supports hard links."
            : "The table is unchanged. Varve did not foresee this; please report it, with the"
                + " details from the log file.");
  }

  /** The system reports in these two classes. A library that cannot parse a file has its own. */
  private static boolean isOfTheDisk(Throwable failure) {
    return failure.getCause() != null
        ? isOfTheDisk(failure.getCause())
        : failure.getClass() == IOException.class
            || (failure instanceof FileSystemException
                && !(failure instanceof NoSuchFileException));
  }

  /** Work that adds files and ends by publishing the one that commits them. */
  @FunctionalInterface
  public interface Attempt<T> {
    T run() throws IOException;
  }

  /** If it certainly did not commit, its files are removed again. */
  public static <T> T attempt(NewFiles files, Attempt<T> attempt) {
    try {
      return attempt.run();
    } catch (IOException | RuntimeException e) {
      VarveException failure = notWritten(e);
      if (!(failure instanceof OutcomeUnknownException)) {
        files.discardAll();
      }
      throw failure;
    }
  }
}
