package dev.varve.model.format.paimon.metadata;

import dev.varve.model.storage.DamagedFileException;
import dev.varve.model.storage.FileInput;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.MetadataJson;
import dev.varve.model.storage.Relocation;
import dev.varve.model.storage.WholeFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Set;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.SeekableInputStream;

/** Gives the library the opened folder and nothing else, read-only and without its hints. */
public class PaimonFiles implements FileIO {
  private static final long serialVersionUID = 1L;
  private static final Set<String> HINTS = Set.of("LATEST", "EARLIEST");

  private final transient Relocation relocation;

  PaimonFiles(Relocation relocation) {
    this.relocation = relocation;
  }

  public final java.nio.file.Path fileOf(Path path) {
    return relocation.resolve(path.toString());
  }

  /** The library would otherwise want a catalog's lock, and Varve publishes commits itself. */
  @Override
  public final boolean isObjectStore() {
    return false;
  }

  @Override
  public final void configure(CatalogContext context) {}

  @Override
  public final boolean exists(Path path) {
    return Files.exists(fileOf(path));
  }

  @Override
  public final FileStatus getFileStatus(Path path) throws IOException {
    return status(path).orElseThrow(() -> new FileNotFoundException(path.toString()));
  }

  @Override
  public final FileStatus[] listStatus(Path path) {
    return Folders.names(fileOf(path)).stream()
        .flatMap(name -> status(new Path(path, name)).stream())
        .toArray(FileStatus[]::new);
  }

  @Override
  public final SeekableInputStream newInputStream(Path path) throws IOException {
    java.nio.file.Path file = fileOf(path);
    try {
      // An index can be empty, and has no end to know it by.
      if (path.getName().startsWith("index-") && !path.getName().startsWith("index-manifest")) {
        WholeFiles.requireSize(file, 0, "expiry");
      } else {
        WholeFiles.require(file, "expiry");
      }
      if (path.getName().startsWith("schema-")) {
        requireJson(file);
      }
    } catch (DamagedFileException e) {
      // The library looks for that class; a user needs the cause.
      throw (IOException)
          (Files.exists(file)
                  ? new IOException(path.toString())
                  : new FileNotFoundException(path.toString()))
              .initCause(e);
    }
    return new Input(FileInput.open(file));
  }

  /** Without a hint the library lists the folder, and a stale one could give it the wrong head. */
  @Override
  public final Optional<String> readOverwrittenFileUtf8(Path path) throws IOException {
    return HINTS.contains(path.getName())
        ? Optional.empty()
        : FileIO.super.readOverwrittenFileUtf8(path);
  }

  @Override
  public PositionOutputStream newOutputStream(Path path, boolean overwrite) throws IOException {
    throw readOnly(path);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    throw readOnly(path);
  }

  @Override
  public boolean delete(Path path, boolean recursive) {
    return false;
  }

  @Override
  public final boolean rename(Path from, Path to) throws IOException {
    throw readOnly(to);
  }

  private static IllegalStateException readOnly(Path path) {
    return new IllegalStateException("Varve must not write " + path + " here");
  }

  private static void requireJson(java.nio.file.Path file) {
    try {
      MetadataJson.read(file);
    } catch (IOException e) {
      throw DamagedFileException.cutShort(file);
    }
  }

  private Optional<FileStatus> status(Path path) {
    return Folders.attributes(fileOf(path))
        .map(
            file ->
                new Status(
                    path, file.size(), file.isDirectory(), file.lastModifiedTime().toMillis()));
  }

  private record Status(Path getPath, long getLen, boolean isDir, long getModificationTime)
      implements FileStatus {}

  private static final class Input extends SeekableInputStream {
    private final FileInput in;

    Input(FileInput in) {
      this.in = in;
    }

    @Override
    public long getPos() {
      return in.position();
    }

    @Override
    public void seek(long position) {
      in.seek(position);
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return in.read(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
