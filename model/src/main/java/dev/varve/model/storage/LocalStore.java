package dev.varve.model.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This computer's disks, and whatever is mounted on them. */
enum LocalStore implements Store {
  INSTANCE;

  private static final Logger LOG = LoggerFactory.getLogger(LocalStore.class);

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public boolean canRename() {
    return true;
  }

  @Override
  public Optional<Path> locate(String address) {
    return Locations.local(address).map(Locations::real);
  }

  @Override
  public boolean holdsNow(Path file) {
    try {
      WholeFiles.require(file, "");
      return true;
    } catch (IOException | DamagedFileException e) {
      return false;
    }
  }

  @Override
  public Optional<List<String>> lastSeen(Path folder) {
    return Optional.empty();
  }

  /** A disk without hard links fails the put itself. */
  @Override
  public void requirePutIfAbsent(Path file) {}

  @Override
  public boolean putIfAbsent(Path file, byte[] content, @Nullable Instant modified)
      throws IOException {
    return SafeFiles.publish(
        file,
        draft -> {
          Disk.write(draft, content);
          if (modified != null) {
            Files.setLastModifiedTime(draft, FileTime.from(modified));
          }
        });
  }

  @Override
  public boolean duplicate(Path existing, Path file, boolean mayLink) throws IOException {
    if (mayLink) {
      try {
        Disk.alias(existing, file);
        return false;
      } catch (FileSystemException | UnsupportedOperationException refused) {
        LOG.debug("{} is copied, since it cannot be linked", existing, refused);
      }
    }
    try (OutputStream out = Disk.create(file)) {
      Files.copy(existing, out);
    }
    return true;
  }

  @Override
  public Path localFolder(Path file) {
    return requireNonNull(file.getParent());
  }

  @Override
  public Optional<LocalCopy> localCopy(Path file, Supplier<List<ByteRange>> ranges) {
    return Optional.of(new LocalCopy(file, () -> {}));
  }
}
