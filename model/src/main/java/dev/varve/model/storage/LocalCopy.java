package dev.varve.model.storage;

import java.nio.file.Path;

/** A file that a program other than Java can read, until this is closed. */
public record LocalCopy(Path path, Runnable release) implements AutoCloseable {
  @Override
  public void close() {
    release.run();
  }
}
