package dev.varve.app;

import dev.varve.views.shell.ShellViewModel;
import dev.varve.views.table.TableViewModel;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.Scene;

/** Prints when the window and its first rows are there, for the benchmark to time a launch. */
final class Milestones {
  private Milestones() {}

  static void reportIfAsked(Scene scene, ShellViewModel shell) {
    if (!Boolean.getBoolean("varve.milestones")) {
      return;
    }
    Set<String> reached = new HashSet<>();
    scene.addPostLayoutPulseListener(
        () -> {
          TableViewModel table = shell.current().get();
          Stream.of("window", "rows")
              .limit(table != null && table.grid().isFilled() ? 2 : 1)
              .filter(reached::add)
              .forEach(System.out::println);
        });
  }
}
