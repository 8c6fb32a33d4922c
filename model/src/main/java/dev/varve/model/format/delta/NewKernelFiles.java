package dev.varve.model.format.delta;

import dev.varve.model.storage.Relocation;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.utils.CloseableIterator;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets Kernel write a table of its own, in a folder that nobody else uses yet. */
final class NewKernelFiles extends KernelFiles {
  NewKernelFiles(Relocation relocation) {
    super(relocation);
  }

  @Override
  public boolean mkdirs(String address) throws IOException {
    Files.createDirectories(local(address));
    return true;
  }

  @Override
  public OutputFile newOutputFile(String address) {
    return new Output(address, local(address));
  }

  private record Output(String path, Path file) implements OutputFile {
    @Override
    public PositionOutputStream create(boolean atomically) throws IOException {
      Files.createDirectories(file.getParent());
      return new Counting(
          new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)));
    }

    @Override
    public void writeAtomically(CloseableIterator<String> lines, boolean overwrite)
        throws IOException {
      try (lines) {
        Files.write(file, lines.toInMemoryList(), StandardOpenOption.CREATE_NEW);
      }
    }
  }

  private static final class Counting extends PositionOutputStream {
    private final OutputStream out;
    private long position;

    Counting(OutputStream out) {
      this.out = out;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }
}
