package dev.varve.model.storage;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.net.Concurrently;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The files that one write adds to a table, before its commit refers to them. */
public final class NewFiles {
  private final Relocation relocation;
  private final Set<Path> created = ConcurrentHashMap.newKeySet();

  /** Those whose content is on the disk already, and may be read-only. */
  private final Set<Path> linked = ConcurrentHashMap.newKeySet();

  public NewFiles(Relocation relocation) {
    this.relocation = relocation;
  }

  public Relocation relocation() {
    return relocation;
  }

  /** Where a recorded address is written. That is never outside the opened folder. */
  public Path pathOf(String location) {
    return relocation
        .inside(location)
        .orElseThrow(
            () ->
                new VarveException(
                    "Varve does not write outside the table's folder: " + location,
                    "Nothing was written."));
  }

  /** A stream into a file that must not exist yet. */
  public Output create(String location) throws IOException {
    Path file = pathOf(location);
    Disk.createFolders(requireNonNull(file.getParent()));
    // Asking a store about a missing object takes the right to list, which vended keys can lack.
    if (!(Store.of(file).isRemote() && Relocation.hasUniqueName(location)) && Files.exists(file)) {
      throw new FileAlreadyExistsException(file.toString());
    }
    created.add(file);
    return new Output(Disk.create(file));
  }

  /**
   * Gives files new names beside their old ones, without reading them where that can be.
   *
   * @param sources the recorded address of each, by its new one
   */
  public void duplicate(Map<String, String> sources, Progress progress) {
    Consumer<String> duplicate =
        location -> {
          progress.check();
          Path source =
              WholeFiles.requireSize(
                  relocation.resolve(requireNonNull(sources.get(location))), 0, "expiry");
          Path file = pathOf(location);
          created.add(file);
          try {
            Disk.createFolders(requireNonNull(file.getParent()));
            if (!Store.of(file).duplicate(source, file, relocation.holds(source))) {
              linked.add(file);
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    if (relocation.isRemote()) {
      Concurrently.forEach(List.copyOf(sources.keySet()), duplicate);
    } else {
      sources.keySet().forEach(duplicate);
    }
  }

  /** Takes charge of a file that this write published in another way. */
  public void adopt(Path file) {
    created.add(file);
  }

  /** Deletes the file if this write made it, and never another. */
  public void discard(Path file) {
    if (created.remove(file)) {
      SafeFiles.discard(file);
    }
  }

  /** For just before the commit, so that a power cut cannot leave it pointing at nothing. */
  public void syncAll() throws IOException {
    List<Path> files =
        created.stream()
            .filter(file -> !Store.of(file).isRemote() && Files.exists(file))
            .sorted()
            .toList();
    for (Path file : files) {
      if (!linked.contains(file)) {
        Disk.sync(file);
      }
    }
    for (Path folder : files.stream().map(Path::getParent).distinct().toList()) {
      Disk.syncFolder(folder);
    }
  }

  /** For when it is certain that no snapshot refers to them. */
  public void discardAll() {
    List.copyOf(created).forEach(this::discard);
  }

  /** A stream that knows its position, as each format's library wants it. */
  public static final class Output extends FilterOutputStream {
    private long position;

    private Output(OutputStream out) {
      super(out);
    }

    public long position() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      position += length;
    }
  }
}
