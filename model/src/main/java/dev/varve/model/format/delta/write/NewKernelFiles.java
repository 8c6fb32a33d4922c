package dev.varve.model.format.delta.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.format.delta.metadata.KernelFiles;
import dev.varve.model.storage.Disk;
import dev.varve.model.storage.NewFiles;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.OutputStream;

/** Lets Kernel add files to the opened folder. */
public final class NewKernelFiles extends KernelFiles {
  private final NewFiles files;

  public NewKernelFiles(NewFiles files) {
    super(files.relocation());
    this.files = files;
  }

  @Override
  public boolean mkdirs(String address) throws IOException {
    Disk.createFolders(files.pathOf(address));
    return true;
  }

  @Override
  public OutputFile newOutputFile(String address) {
    return new Output(address, files);
  }

  private record Output(String path, NewFiles files) implements OutputFile {
    @Override
    public PositionOutputStream create(boolean atomically) throws IOException {
      NewFiles.Output out = files.create(path);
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

    /** Only for the sample, in a folder that nobody else uses yet. */
    @Override
    public void writeAtomically(CloseableIterator<String> lines, boolean overwrite)
        throws IOException {
      try (lines;
          OutputStream out = files.create(path)) {
        out.write((String.join("\n", lines.toInMemoryList()) + "\n").getBytes(UTF_8));
      }
    }
  }
}
