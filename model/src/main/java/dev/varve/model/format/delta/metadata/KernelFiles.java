package dev.varve.model.format.delta.metadata;

import dev.varve.model.storage.FileInput;
import dev.varve.model.storage.Folders;
import dev.varve.model.storage.Relocation;
import dev.varve.model.storage.WholeFiles;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Gives Kernel the opened folder, read-only and under a made-up address, so that no character in
 * its real path needs escaping. Sizes come from the disk.
 */
public class KernelFiles implements FileIO {
  public static final String ROOT = "varve://table/root";

  private final Relocation relocation;

  public KernelFiles(Relocation relocation) {
    this.relocation = relocation;
  }

  final Path local(String address) {
    return relocation.resolve(address);
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String address) {
    String folder = address.substring(0, address.lastIndexOf('/') + 1);
    String first = address.substring(folder.length());
    return Utils.toCloseableIterator(
        Folders.namesAsLastSeen(local(folder)).stream()
            .filter(name -> name.compareTo(first) >= 0)
            .map(name -> getFileStatus(folder + name))
            .iterator());
  }

  @Override
  public FileStatus getFileStatus(String address) {
    return Folders.attributes(local(address))
        .map(file -> FileStatus.of(address, file.size(), file.lastModifiedTime().toMillis()))
        .orElseGet(() -> FileStatus.of(address, 0, 0));
  }

  @Override
  public String resolvePath(String address) {
    return address;
  }

  @Override
  public InputFile newInputFile(String address, long size) {
    return new Input(address, local(address));
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String address) throws IOException {
    throw readOnly(address);
  }

  @Override
  public OutputFile newOutputFile(String address) {
    throw readOnly(address);
  }

  @Override
  public boolean delete(String address) {
    throw readOnly(address);
  }

  @Override
  public void copyFileAtomically(String from, String to, boolean overwrite) {
    throw readOnly(to);
  }

  private static IllegalStateException readOnly(String address) {
    return new IllegalStateException("Reading a table must not write " + address);
  }

  private record Input(String path, Path file) implements InputFile {
    @Override
    public long length() throws IOException {
      return Files.size(file);
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      // Commits are read whole when the table is opened. Checksums and the hint are optional.
      if (!path.endsWith(".crc") && !path.endsWith("/_last_checkpoint")) {
        WholeFiles.require(file, "VACUUM or log cleanup");
      }
      return new Stream(FileInput.open(file));
    }
  }

  private static final class Stream extends SeekableInputStream {
    private final FileInput file;

    Stream(FileInput file) {
      this.file = file;
    }

    @Override
    public long getPos() throws IOException {
      return file.position();
    }

    @Override
    public void seek(long position) throws IOException {
      file.seek(position);
    }

    @Override
    public void readFully(byte[] bytes, int offset, int length) throws IOException {
      file.readFully(bytes, offset, length);
    }

    @Override
    public int read() throws IOException {
      return file.read();
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      return file.read(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
