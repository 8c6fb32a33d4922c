package dev.varve.model.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's files lie. Reading a range, listing and deleting go through {@link Path} and
 * {@link java.nio.file.Files}, as the formats' libraries do; this is what those lack.
 */
public interface Store {
  /** A store that is not the local disk is the file system of its paths. */
  static Store of(Path path) {
    return path.getFileSystem() instanceof Store store ? store : LocalStore.INSTANCE;
  }

  /** Whether each operation is a request, so that it pays to make few, and several at once. */
  boolean isRemote();

  /** Whether it has real folders, and can move one or a file in a single step. */
  boolean canRename();

  /** The file at an address that metadata records, if that is in this store. */
  Optional<Path> locate(String address);

  /** Whether the file is there and whole, whatever was seen before. */
  boolean holdsNow(Path file);

  /** The names in a folder when it was last listed whole, if the store keeps them. */
  Optional<List<String>> lastSeen(Path folder);

  /** Throws unless {@link #putIfAbsent} can be trusted beside this file. */
  void requirePutIfAbsent(Path file);

  /**
   * Makes the file appear whole, unless its name is taken. It is tried once.
   *
   * @param modified the time that the file is to carry, where the store lets a writer choose
   * @return false if another file has that name
   * @throws dev.varve.model.net.RemoteException if a request failed, or was answered with a
   *     conflict
   */
  boolean putIfAbsent(Path file, byte[] content, @Nullable Instant modified) throws IOException;

  /**
   * Gives a file's content a second name, without reading it where that can be.
   *
   * @param mayLink false for a file that must not be touched
   * @return whether it is a copy on a disk, which is yet to be synced
   */
  boolean duplicate(Path existing, Path file, boolean mayLink) throws IOException;

  /** The folder of this computer in which {@link #localCopy} gives this file. */
  Path localFolder(Path file);

  /**
   * A file on this computer that has these ranges where the original has them, and may hold zeros
   * elsewhere. Empty if there is no room for it.
   *
   * @param ranges asked for only if anything must be fetched
   */
  Optional<LocalCopy> localCopy(Path file, Supplier<List<ByteRange>> ranges) throws IOException;
}
