package dev.varve.views.common;

import java.nio.file.Path;
import java.util.Optional;

/** What view models need of the desktop around them. */
public interface Host {
  /** A kind of file, as a file chooser lists it. */
  record FileKind(String label, String extension) {}

  Optional<Path> chooseFolder();

  Optional<Path> chooseFileToOpen(FileKind kind);

  Optional<Path> chooseFileToSave(String stem, FileKind kind);

  void copy(String text);
}
