package dev.varve.views.common;

import dev.varve.model.ops.export.ExportFormat;
import java.nio.file.Path;
import java.util.Optional;

/** What view models need of the desktop around them. */
public interface Host {
  Optional<Path> chooseFolder();

  Optional<Path> chooseFileToSave(String suggestedName, ExportFormat format);

  void copy(String text);
}
