package dev.varve.model.api.write;

import static java.util.Objects.requireNonNull;

import dev.varve.model.VarveException;
import dev.varve.model.net.RemoteException;
import dev.varve.model.net.Server;
import dev.varve.model.storage.Disk;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.NewFiles;
import dev.varve.model.storage.SafeFiles;
import dev.varve.model.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Adds or removes a whole folder: on a disk in one step, and on S3, which cannot rename, file by
 * file.
 */
public final class CommitFolder {
  private static final Logger LOG = LoggerFactory.getLogger(CommitFolder.class);

  private CommitFolder() {}

  /**
   * @param content by relative name, in the order in which it is safe for the files to appear
   */
  public static void publish(Path folder, Map<String, byte[]> content, NewFiles files)
      throws IOException {
    if (!Store.of(folder).canRename()) {
      if (Folders.has(folder, name -> true)) {
        throw new VarveException(folder + " already holds files.", "Choose another name.");
      }
      for (Map.Entry<String, byte[]> file : content.entrySet()) {
        CommitFile.publish(folder.resolve(file.getKey()), file.getValue(), null);
        files.adopt(folder.resolve(file.getKey()));
      }
      return;
    }
    Path draft = SafeFiles.draftFor(folder);
    try {
      for (Map.Entry<String, byte[]> file : content.entrySet()) {
        put(draft.resolve(file.getKey()), file.getValue());
      }
      move(draft, folder);
    } finally {
      SafeFiles.discardTree(draft);
    }
  }

  /** Takes a single file too. */
  public static void remove(Path doomed) throws IOException {
    if (!Store.of(doomed).canRename()) {
      try (Stream<Path> tree = Files.walk(doomed)) {
        for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
          removeObject(file);
        }
      }
      return;
    }
    Path hidden = SafeFiles.draftFor(doomed);
    move(doomed, hidden);
    SafeFiles.discardTree(hidden);
  }

  private static void removeObject(Path file) throws IOException {
    try {
      Disk.delete(file);
    } catch (RemoteException e) {
      throw e.status() == Server.FORBIDDEN ? e : new OutcomeUnknownException(e.problem(), e);
    }
  }

  private static void put(Path file, byte[] content) throws IOException {
    Path parent = requireNonNull(file.getParent());
    Disk.createFolders(parent);
    Disk.write(file, content);
    Disk.sync(file);
    Disk.syncFolder(parent);
  }

  /**
   * @throws IOException if nothing was renamed
   */
  private static void move(Path from, Path to) throws IOException {
    try {
      Disk.move(from, to);
      Disk.syncFolder(requireNonNull(to.getParent()));
    } catch (IOException e) {
      if (Files.exists(from) || Files.notExists(to)) {
        throw e;
      }
      LOG.warn("Renaming {} failed, yet it took effect", from, e);
    }
  }
}
