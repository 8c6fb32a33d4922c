package dev.varve.app;

import com.sun.glass.ui.Application;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** On macOS "Open with" sends an event and no argument, and JavaFX has no public way to get it. */
final class FinderEvents {
  private FinderEvents() {}

  static void openWith(Consumer<List<String>> open) {
    if (!System.getProperty("os.name").startsWith("Mac")) {
      return;
    }
    Application glass = Application.GetApplication();
    Application.EventHandler own = glass.getEventHandler();
    glass.setEventHandler(
        new Application.EventHandler() {
          /** Java's own arguments arrive here too, the main class among them. */
          @Override
          public void handleOpenFilesAction(Application app, long time, String[] files) {
            open.accept(
                Stream.of(files)
                    .filter(file -> file.startsWith("/") && !file.matches(".*\\.(jar|jsa)"))
                    .toList());
          }

          @Override
          public void handleQuitAction(Application app, long time) {
            own.handleQuitAction(app, time);
          }
        });
  }
}
