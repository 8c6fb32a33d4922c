package dev.varve.model.format.paimon.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.api.write.CommitFile;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.storage.Disk;
import dev.varve.model.storage.NewFiles;
import dev.varve.model.storage.Relocation;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;

/** Lets the library add files to the opened folder. It can move or delete no other. */
public final class NewPaimonFiles extends PaimonFiles {
  private static final long serialVersionUID = 1L;

  private final transient NewFiles files;

  public NewPaimonFiles(NewFiles files) {
    super(files.relocation());
    this.files = files;
  }

  public NewPaimonFiles(Relocation relocation) {
    this(new NewFiles(relocation));
  }

  @Override
  public PositionOutputStream newOutputStream(Path path, boolean overwrite) throws IOException {
    NewFiles.Output out = files.create(path.toString());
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
      public void write(byte[] bytes) throws IOException {
        out.write(bytes);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
      }

      @Override
      public void flush() throws IOException {
        out.flush();
      }

      @Override
      public void close() throws IOException {
        out.close();
      }
    };
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    Disk.createFolders(pathOf(path));
    return true;
  }

  @Override
  public boolean delete(Path path, boolean recursive) {
    files.discard(pathOf(path));
    return Files.notExists(pathOf(path));
  }

  /** How the library writes a schema. Its own way is a rename, which two writers can both win. */
  @Override
  public boolean tryToWriteAtomic(Path path, String content) throws IOException {
    mkdirs(path.getParent());
    try {
      CommitFile.publish(pathOf(path), content.getBytes(UTF_8), null);
      return true;
    } catch (TableMovedException taken) {
      return false;
    }
  }

  /** How the library writes a tag. Here it appears whole, and replaces no other. */
  @Override
  public void overwriteFileUtf8(Path path, String content) throws IOException {
    if (!tryToWriteAtomic(path, content)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    files.adopt(pathOf(path));
  }

  private java.nio.file.Path pathOf(Path path) {
    return files.pathOf(path.toString());
  }
}
