package dev.varve.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/**
 * Sends warnings and errors to one file. It appends each entry on its own, so that several running
 * copies share the file, which the JDK's file handler cannot do.
 */
public final class LogFile extends Handler {
  private static final long MOST_BYTES = 2 << 20;

  /** What JavaFX says at every start from the class path, and Kernel of every young table. */
  private static final List<String> ROUTINE =
      List.of("Unsupported JavaFX configuration", "Cannot find a complete checkpoint");

  private final Path file;

  private LogFile(Path file) {
    this.file = file;
  }

  public static void install(Path file) {
    LogManager.getLogManager().reset();
    Logger root = Logger.getLogger("");
    root.setLevel(Level.WARNING);
    LogFile handler = new LogFile(file);
    handler.setFilter(
        entry -> ROUTINE.stream().noneMatch(String.valueOf(entry.getMessage())::startsWith));
    root.addHandler(handler);
  }

  @Override
  public synchronized void publish(LogRecord entry) {
    if (!isLoggable(entry)) {
      return;
    }
    try {
      Files.createDirectories(file.getParent());
      if (file.toFile().length() > MOST_BYTES) {
        Files.move(
            file,
            file.resolveSibling(file.getFileName() + ".1"),
            StandardCopyOption.REPLACE_EXISTING);
      }
      Files.writeString(
          file,
          new SimpleFormatter().format(entry),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException unwritable) {
      // There is nowhere left to report it, and the user's work matters more than its log.
      Logger.getLogger("").removeHandler(this);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
