package dev.varve.views.welcome;

import java.nio.file.Path;
import java.util.List;

/** What the welcome page can start. */
public interface Opener {
  void chooseFolder();

  void openSamples();

  void open(List<Path> paths);
}
