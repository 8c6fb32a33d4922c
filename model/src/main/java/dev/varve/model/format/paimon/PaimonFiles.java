package dev.varve.model.format.paimon;

import dev.varve.model.storage.DamagedFileException;
import dev.varve.model.storage.MetadataJson;
import dev.varve.model.storage.Relocation;
import dev.varve.model.storage.WholeFiles;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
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
    java.nio.file.Path file = toFile(path).toPath();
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
    return super.newInputStream(path);
  }

  /** Without a hint the library lists the folder, and a stale one could give it the wrong head. */
  @Override
  public final Optional<String> readOverwrittenFileUtf8(Path path) throws IOException {
    return HINTS.contains(path.getName()) ? Optional.empty() : super.readOverwrittenFileUtf8(path);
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

  private static IOException readOnly(Path path) {
    return new IOException("Varve must not write " + path + " here");
  }

  private static void requireJson(java.nio.file.Path file) {
    try {
      MetadataJson.read(file);
    } catch (IOException e) {
      throw DamagedFileException.cutShort(file);
    }
  }
}
