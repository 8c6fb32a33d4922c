package dev.varve.views.shell;

import dev.varve.model.Release;
import dev.varve.views.common.Sheet;
import java.nio.file.Path;

/** What the Help menu shows. */
public record Help(Path log, Runnable close) implements Sheet {
  String title() {
    return "Varve " + Release.version();
  }
}
