package dev.varve.model.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.model.net.RemoteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes that no reader can see half done. */
public final class SafeFiles {
  private static final Logger LOG = LoggerFactory.getLogger(SafeFiles.class);

  /** Fills a file that does not exist yet. */
  @FunctionalInterface
  public interface Filler {
    void fill(Path file) throws IOException;
  }

  private SafeFiles() {}

  /**
   * Makes the file appear whole, unless its name is taken. A hard link is the one local operation
   * that two racing processes cannot both win; a rename is not.
   *
   * @return false if another file has that name
   */
  public static boolean publish(Path file, Filler filler) throws IOException {
    Path draft = draftFor(file);
    try {
      filler.fill(draft);
      Disk.sync(draft);
      Disk.link(file, draft);
      Disk.syncFolder(requireNonNull(draft.getParent()));
      return true;
    } catch (FileAlreadyExistsException taken) {
      // Over NFS a repeated request reports its own first success this way.
      return Files.isSameFile(file, draft);
    } catch (UnsupportedOperationException noLinks) {
      throw new IOException("this file system has no hard links");
    } finally {
      discard(draft);
    }
  }

  /** Creates or replaces the file; if that fails, what was there stays. */
  public static void replace(Path file, Filler filler) throws IOException {
    Path draft = draftFor(file);
    try {
      filler.fill(draft);
      Disk.sync(draft);
      Disk.move(draft, file);
    } finally {
      discard(draft);
    }
  }

  /** Replaces a hint file. Hadoop would reject the new text over the old one's checksum. */
  public static void replaceHint(Path hint, String text) throws IOException {
    Disk.delete(hint.resolveSibling("." + hint.getFileName() + ".crc"));
    if (Store.of(hint).isRemote()) {
      Disk.write(hint, text.getBytes(UTF_8));
    } else {
      replace(hint, draft -> Disk.write(draft, text.getBytes(UTF_8)));
    }
  }

  /** Deletes a file that nothing refers to; one that stays behind does no harm. */
  public static void discard(Path file) {
    try {
      Disk.delete(file);
    } catch (IOException | RemoteException e) {
      LOG.warn("Cannot delete the unused file {}", file, e);
    }
  }

  /** Deletes a scratch folder with all that is in it. */
  public static void discardTree(Path folder) {
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(folder)) {
      tree.sorted(Comparator.reverseOrder()).forEach(SafeFiles::discard);
    } catch (IOException | UncheckedIOException e) {
      LOG.warn("Cannot delete the scratch folder {}", folder, e);
    }
  }

  /** Also false for root where the folder is marked read-only, since someone meant it to be. */
  public static boolean isWritable(Path folder) {
    if (Store.of(folder).isRemote()) {
      // Only trying tells.
      return true;
    }
    try {
      return Files.isWritable(folder)
          && Files.getPosixFilePermissions(folder).stream()
              .anyMatch(permission -> permission.name().endsWith("_WRITE"));
    } catch (UnsupportedOperationException notPosix) {
      return true;
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** A name beside the file that every engine passes over. */
  public static Path draftFor(Path file) {
    return file.toAbsolutePath().resolveSibling(".varve-" + UUID.randomUUID() + ".tmp");
  }
}
