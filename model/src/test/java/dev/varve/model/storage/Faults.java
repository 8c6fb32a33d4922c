package dev.varve.model.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** Watches the file operations of a write, and fails them as a disk can. */
public final class Faults implements AutoCloseable {
  public enum Kind {
    /** One operation fails and has no effect. */
    REFUSED,
    /** One operation takes effect and reports failure. */
    TOOK_EFFECT,
    /** From one operation on nothing can grow, and a write stops half way. */
    DISK_FULL,
    /** From one operation on all fail, as when a drive is pulled. */
    DISK_GONE
  }

  private Faults(Disk.Gate gate) {
    Disk.setGate(gate);
  }

  /** Tells of each operation just before it runs. */
  public static Faults watching(BiConsumer<String, Path> watcher) {
    return new Faults(
        (operation, file, step) -> {
          watcher.accept(operation, file);
          step.run();
        });
  }

  public static Faults withoutHardLinks() {
    return new Faults(
        (operation, file, step) -> {
          if (List.of("link", "alias").contains(operation)) {
            throw new FileSystemException(file.toString(), null, "Operation not permitted");
          }
          step.run();
        });
  }

  /**
   * @param failing counted from 0
   */
  public static Faults at(int failing, Kind kind) {
    AtomicInteger count = new AtomicInteger();
    return new Faults(
        (operation, file, step) -> {
          int number = count.getAndIncrement();
          boolean fails =
              switch (kind) {
                case REFUSED, TOOK_EFFECT -> number == failing;
                case DISK_FULL ->
                    number >= failing && !List.of("delete", "move").contains(operation);
                case DISK_GONE -> number >= failing;
              };
          boolean halfWay = fails && kind == Kind.DISK_FULL && operation.equals("write");
          if (!fails || halfWay || kind == Kind.TOOK_EFFECT) {
            step.run();
          }
          if (halfWay && Files.exists(file)) {
            cutTo(file, Files.size(file) / 2);
          }
          if (fails) {
            throw new IOException(
                kind == Kind.DISK_FULL ? "No space left on device" : "Input/output error");
          }
        });
  }

  public static void cutTo(Path file, long bytes) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.truncate(bytes);
    }
  }

  @Override
  public void close() {
    Disk.setGate(Disk.OPEN);
  }
}
