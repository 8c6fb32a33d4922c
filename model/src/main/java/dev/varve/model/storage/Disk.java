package dev.varve.model.storage;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/**
 * Every operation by which Varve changes a table's folder, so that a test can fail each in turn.
 */
public final class Disk {
  /** One operation. */
  @FunctionalInterface
  interface Step {
    void run() throws IOException;
  }

  /** Decides whether and how an operation runs. */
  @FunctionalInterface
  interface Gate {
    void pass(String kind, Path file, Step step) throws IOException;
  }

  static final Gate OPEN = (kind, file, step) -> step.run();
  private static volatile Gate gate = OPEN;

  private Disk() {}

  static void setGate(Gate other) {
    gate = other;
  }

  /** A stream into a file that must not exist yet. */
  public static OutputStream create(Path file) throws IOException {
    if (!Store.of(file).isRemote()) {
      gate.pass("create", file, () -> Files.createFile(file));
    }
    OutputStream raw = Files.newOutputStream(file, StandardOpenOption.WRITE);
    return new BufferedOutputStream(
        new FilterOutputStream(raw) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            gate.pass("write", file, () -> raw.write(bytes, offset, length));
          }
        },
        1 << 16);
  }

  public static void write(Path file, byte[] content) throws IOException {
    try (OutputStream out = create(file)) {
      out.write(content);
    }
  }

  public static void createFolders(Path folder) throws IOException {
    if (!Store.of(folder).isRemote() && !Files.isDirectory(folder)) {
      Path parent = requireNonNull(folder.toAbsolutePath().getParent());
      createFolders(parent);
      gate.pass("mkdir", folder, () -> Files.createDirectories(folder));
      syncFolder(parent);
    }
  }

  public static void sync(Path file) throws IOException {
    if (Store.of(file).isRemote()) {
      return;
    }
    gate.pass(
        "sync",
        file,
        () -> {
          try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
          }
        });
  }

  /** Does nothing on Windows, which cannot open a folder, or on S3, which has none. */
  public static void syncFolder(Path folder) throws IOException {
    if (Store.of(folder).isRemote()) {
      return;
    }
    gate.pass(
        "sync",
        folder,
        () -> {
          FileChannel channel;
          try {
            channel = FileChannel.open(folder);
          } catch (AccessDeniedException unsupported) {
            return;
          }
          try (channel) {
            channel.force(true);
          }
        });
  }

  public static void link(Path file, Path existing) throws IOException {
    gate.pass("link", file, () -> Files.createLink(file, existing));
  }

  /** Replaces a file, but never a folder that holds anything. */
  public static void move(Path from, Path to) throws IOException {
    gate.pass("move", to, () -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
  }

  public static void delete(Path file) throws IOException {
    gate.pass("delete", file, () -> Files.deleteIfExists(file));
  }

  /** A second name for a file, which then counts as new. */
  static void alias(Path existing, Path file) throws IOException {
    // Orphan removal goes by age, and could take a link that looked old before its commit.
    gate.pass(
        "touch", existing, () -> Files.setLastModifiedTime(existing, FileTime.from(Instant.now())));
    gate.pass("alias", file, () -> Files.createLink(file, existing));
  }
}
