package dev.varve.model.format.iceberg.metadata;

import static java.util.Objects.requireNonNull;

import dev.varve.model.storage.FileInput;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.NewFiles;
import dev.varve.model.storage.Relocation;
import dev.varve.model.storage.WholeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the library the opened folder's files under their recorded names. Sizes come from the disk,
 * since those in manifests can be stale, and no checksum files are written.
 */
public final class FolderFileIO implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient Relocation relocation;
  private final transient @Nullable NewFiles files;

  /** For reading only. */
  public FolderFileIO(Relocation relocation) {
    this.relocation = relocation;
    this.files = null;
  }

  public FolderFileIO(NewFiles files) {
    this.relocation = files.relocation();
    this.files = files;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Input(location, relocation.resolve(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new Output(location, requireNonNull(files));
  }

  @Override
  public void deleteFile(String location) {
    requireNonNull(files).discard(files.pathOf(location));
  }

  private record Input(String location, Path path) implements InputFile {
    @Override
    public long getLength() {
      return Folders.size(WholeFiles.requireSize(path, 1, "expiry"));
    }

    @Override
    public SeekableInputStream newStream() {
      try {
        WholeFiles.require(path, "expiry");
        return new Stream(FileInput.open(path));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public boolean exists() {
      return Files.exists(path);
    }
  }

  private static final class Stream extends SeekableInputStream {
    private final FileInput in;

    Stream(FileInput in) {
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
    public long skip(long count) {
      return in.skip(count);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  private record Output(String location, NewFiles files) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      NewFiles.Output out;
      try {
        out = files.create(location);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return new PositionOutputStream() {
        @Override
        public long getPos() {
          return out.position();
        }

        @Override
        public void write(int value) throws IOException {
          out.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          out.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
          out.close();
        }
      };
    }

    /** Only ever used for fresh names, and a table's files are never overwritten. */
    @Override
    public PositionOutputStream createOrOverwrite() {
      return create();
    }

    @Override
    public InputFile toInputFile() {
      return new Input(location, files.pathOf(location));
    }
  }
}
