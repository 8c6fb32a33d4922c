package dev.varve.model.storage;

import java.io.IOException;
import java.nio.file.Path;

/** How a format's reader opens a file. */
@FunctionalInterface
public interface FileOpener {
  FileInput open(Path file) throws IOException;
}
