package dev.varve.model.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Folders for temporary files. Those still in use when the process is told to end go with it. */
public final class Scratch {
  private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> IN_USE.forEach(SafeFiles::discardTree)));
  }

  private Scratch() {}

  public static Path create() throws IOException {
    Path folder = Files.createTempDirectory("varve-");
    IN_USE.add(folder);
    return folder;
  }

  public static void discard(Path folder) {
    SafeFiles.discardTree(folder);
    IN_USE.remove(folder);
  }
}
