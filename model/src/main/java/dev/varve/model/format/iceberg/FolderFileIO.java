package dev.varve.model.format.iceberg;

import dev.varve.model.VarveException;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.Relocation;
import dev.varve.model.storage.SafeFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * Gives the library the opened folder's files under their recorded names. Sizes come from the disk,
 * since those in manifests can be stale, and no checksum files are written.
 */
final class FolderFileIO implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient Relocation relocation;

  FolderFileIO(Relocation relocation) {
    this.relocation = relocation;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Input(location, relocation.resolve(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new Output(location, writable(location));
  }

  @Override
  public void deleteFile(String location) {
    SafeFiles.discard(writable(location));
  }

  private Path writable(String location) {
    return relocation
        .inside(location)
        .orElseThrow(
            () ->
                new VarveException(
                    "Varve does not write outside the table's folder: " + location,
                    "Nothing was written."));
  }

  private record Input(String location, Path path) implements InputFile {
    @Override
    public long getLength() {
      return present().getLength();
    }

    @Override
    public SeekableInputStream newStream() {
      return present().newStream();
    }

    @Override
    public boolean exists() {
      return Files.exists(path);
    }

    private InputFile present() {
      if (!exists()) {
        throw Folders.missing(path, "expiry");
      }
      return org.apache.iceberg.Files.localInput(path.toFile());
    }
  }

  private record Output(String location, Path path) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      return org.apache.iceberg.Files.localOutput(path.toFile()).create();
    }

    /** Only ever used for fresh names, and a table's files are never overwritten. */
    @Override
    public PositionOutputStream createOrOverwrite() {
      return create();
    }

    @Override
    public InputFile toInputFile() {
      return new Input(location, path);
    }
  }
}
