package dev.varve.model.format.paimon;

import dev.varve.model.storage.Relocation;
import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.paimon.fs.Path;

/** Lets the library add files to the opened folder, and keeps track of them. */
final class NewPaimonFiles extends PaimonFiles {
  private static final long serialVersionUID = 1L;

  private final transient Relocation relocation;
  private final transient Set<java.nio.file.Path> created = ConcurrentHashMap.newKeySet();

  NewPaimonFiles(Relocation relocation) {
    super(relocation);
    this.relocation = relocation;
  }

  @Override
  void beforeCreating(Path path) throws IOException {
    java.nio.file.Path file =
        relocation
            .inside(path.toString())
            .orElseThrow(
                () -> new IOException("Varve does not write outside the table's folder: " + path));
    if (!Files.exists(file)) {
      created.add(file);
    }
  }

  @Override
  boolean isOwn(Path path) {
    return created.contains(toFile(path).toPath());
  }

  /** How the library writes a schema. Its own way is a rename, which two writers can both win. */
  @Override
  public boolean tryToWriteAtomic(Path path, String content) throws IOException {
    java.nio.file.Path file = toFile(path).toPath();
    Files.createDirectories(file.getParent());
    return SafeFiles.publish(file, draft -> Files.writeString(draft, content));
  }

  /** How the library writes a tag. Here it appears whole, and replaces no other. */
  @Override
  public void overwriteFileUtf8(Path path, String content) throws IOException {
    if (!tryToWriteAtomic(path, content)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    created.add(toFile(path).toPath());
  }

  void syncAll() throws IOException {
    for (java.nio.file.Path file : created) {
      if (Files.isRegularFile(file)) {
        SafeFiles.sync(file);
      }
    }
  }

  /** For when it is certain that no snapshot refers to them. */
  void discardAll() {
    created.stream().filter(Files::isRegularFile).forEach(SafeFiles::discard);
  }
}
