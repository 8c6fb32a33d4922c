package dev.varve.app;

import dev.varve.model.VarveException;
import dev.varve.model.engine.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;

/** Opens the window, or says in one line why this machine cannot show it. */
public final class Desktop {
  private Desktop() {}

  /** Returns when the window is closed. */
  public static void open(List<String> tables, List<Path> allowed, UserFolders folders) {
    if (System.getProperty("os.name").startsWith("Linux")
        && System.getenv().getOrDefault("DISPLAY", "").isEmpty()) {
      throw new VarveException(
          "there is no display. Start Varve from a desktop, or use its commands: varve --help", "");
    }
    Engine.warmUp();
    try {
      Platform.startup(() -> {});
    } catch (RuntimeException | LinkageError e) {
      throw explain(e);
    }
    CompletableFuture<Void> closed = new CompletableFuture<>();
    MainWindow window = new MainWindow(folders, allowed);
    Platform.runLater(
        () -> {
          try {
            window.show(tables, () -> closed.complete(null));
          } catch (RuntimeException | LinkageError e) {
            closed.completeExceptionally(e);
          }
        });
    closed.join();
    window.finishWork();
  }

  static VarveException explain(Throwable failure) {
    String cause = VarveException.from(failure).problem();
    if (cause.contains("DISPLAY")) {
      return new VarveException(
          "the display "
              + System.getenv("DISPLAY")
              + " cannot be reached. Start Varve from a desktop, or use its commands: varve --help",
          "",
          failure);
    }
    if (cause.toLowerCase(Locale.ROOT).matches(".*(gtk|\\.so|toolkit|pipeline).*")) {
      return new VarveException(
          "the window needs GTK 3. Install it (Debian, Ubuntu: libgtk-3-0 and libxtst6; Fedora:"
              + " gtk3).",
          "",
          failure);
    }
    return VarveException.from(failure);
  }
}
