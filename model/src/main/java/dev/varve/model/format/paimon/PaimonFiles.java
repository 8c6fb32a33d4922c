package dev.varve.model.format.paimon;

import dev.varve.model.storage.Folders;
import dev.varve.model.storage.Relocation;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.fs.local.LocalFileIO;

/** Gives the library the opened folder and nothing else, read-only and without its hints. */
class PaimonFiles extends LocalFileIO {
  private static final long serialVersionUID = 1L;
  private static final Set<String> HINTS = Set.of("LATEST", "EARLIEST");

  private final transient Relocation relocation;

  PaimonFiles(Relocation relocation) {
    this.relocation = relocation;
  }

  @Override
  public final File toFile(Path path) {
    return relocation.resolve(path.toString()).toFile();
  }

  @Override
  public final SeekableInputStream newInputStream(Path path) throws IOException {
    try {
      return super.newInputStream(path);
    } catch (FileNotFoundException e) {
      // The library looks for that class; a user needs the cause.
      throw (IOException)
          e.initCause(
              toFile(path).exists() ? null : Folders.missing(toFile(path).toPath(), "expiry"));
    }
  }

  /** Without a hint the library lists the folder, and a stale one could give it the wrong head. */
  @Override
  public final Optional<String> readOverwrittenFileUtf8(Path path) throws IOException {
    return HINTS.contains(path.getName()) ? Optional.empty() : super.readOverwrittenFileUtf8(path);
  }

  @Override
  public final PositionOutputStream newOutputStream(Path path, boolean overwrite)
      throws IOException {
    beforeCreating(path);
    return super.newOutputStream(path, false);
  }

  @Override
  public final boolean mkdirs(Path path) throws IOException {
    beforeCreating(path);
    return super.mkdirs(path);
  }

  @Override
  public final boolean delete(Path path, boolean recursive) throws IOException {
    return isOwn(path) && super.delete(path, false);
  }

  @Override
  public final boolean rename(Path from, Path to) throws IOException {
    beforeCreating(to);
    return isOwn(from) && super.rename(from, to);
  }

  void beforeCreating(Path path) throws IOException {
    throw new IOException("Reading a table must not write " + path);
  }

  /** Whether this object created the file. No other is ever moved or deleted. */
  boolean isOwn(Path path) {
    return false;
  }
}
