package dev.varve.app;

import dev.varve.app.settings.Settings;
import dev.varve.app.settings.SettingsFile;
import dev.varve.model.VarveException;
import dev.varve.model.commit.Journal;
import dev.varve.views.common.Context;
import dev.varve.views.common.Preferences;
import dev.varve.views.common.Tasks;
import dev.varve.views.shell.DesktopHost;
import dev.varve.views.shell.ShellView;
import dev.varve.views.shell.ShellViewModel;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the window together from its view model, its threads and the user's settings. */
final class MainWindow {
  private static final Logger LOG = LoggerFactory.getLogger(MainWindow.class);
  private static final List<Integer> ICON_SIZES = List.of(16, 32, 48, 128, 256);

  private final UserFolders folders;
  private final List<Path> allowed;
  private final ExecutorService background = Executors.newCachedThreadPool();
  private final ExecutorService saving = Executors.newSingleThreadExecutor();
  private final Tasks tasks = new Tasks(background, Platform::runLater);
  private final SettingsFile settingsFile;
  private final Settings settings;
  private final Optional<VarveException> settingsProblem;

  MainWindow(UserFolders folders, List<Path> allowed) {
    this.folders = folders;
    this.allowed = allowed;
    this.settingsFile = new SettingsFile(folders.settings().resolve("settings.json"));
    this.settings = settingsFile.read();
    this.settingsProblem = settingsFile.problem();
  }

  void show(List<Path> tables, Runnable onClosed) {
    Stage stage = new Stage();
    Context context =
        new Context(
            tasks,
            new DesktopHost(stage),
            preferences(),
            ZoneId.systemDefault(),
            new Journal(folders.journal()),
            folders.log());
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              LOG.error("Failure on the window's thread", failure);
              context.report(VarveException.from(failure));
            });
    ShellViewModel model = new ShellViewModel(context, folders.data().resolve("samples"), allowed);
    ShellView view = new ShellView(model);

    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    double width = Math.min(1440, screen.getWidth());
    double height = Math.min(900, screen.getHeight());
    stage.setScene(new Scene(view, width - 2, height - 40));
    Milestones.reportIfAsked(stage.getScene(), model);
    stage.setMinWidth(960);
    stage.setMinHeight(600);
    stage
        .titleProperty()
        .bind(
            model.current().map(table -> table.table().info().name() + " – Varve").orElse("Varve"));
    ICON_SIZES.forEach(
        size ->
            stage
                .getIcons()
                .add(
                    new Image(
                        MainWindow.class
                            .getResource("icons/varve-" + size + ".png")
                            .toExternalForm())));
    stage.setOnHidden(
        event -> {
          view.stop();
          tasks.stop();
          List.copyOf(model.tables()).forEach(model::close);
          onClosed.run();
        });
    stage.show();
    holdSize(stage, width, height);
    // After the first frame, which would otherwise wait for the first table's page.
    AtomicBoolean opened = new AtomicBoolean();
    stage
        .getScene()
        .addPostLayoutPulseListener(
            () -> {
              if (!opened.getAndSet(true)) {
                Platform.runLater(
                    () -> {
                      model.open(tables);
                      settingsProblem.ifPresent(context::report);
                    });
              }
            });
  }

  /** Under some window managers, such as Openbox, JavaFX shrinks a window just after showing it. */
  private static void holdSize(Stage stage, double width, double height) {
    Timeline watch =
        new Timeline(
            new KeyFrame(
                Duration.millis(100),
                event -> {
                  if (stage.getWidth() <= stage.getMinWidth() + 2 && stage.getWidth() < width) {
                    stage.setWidth(width);
                    stage.setHeight(height);
                    stage.centerOnScreen();
                  }
                }));
    watch.setCycleCount(15);
    watch.play();
  }

  /** Lets a commit or a save that has begun run to its end. */
  void finishWork() {
    try {
      for (ExecutorService executor : List.of(background, saving)) {
        executor.shutdown();
        if (!executor.awaitTermination(30, TimeUnit.SECONDS)) {
          LOG.warn("Background work was still running when Varve ended");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Each change is saved on its own, so that it does not undo what another running copy saved. */
  private Preferences preferences() {
    Preferences preferences = Preferences.defaults();
    preferences.recent().setAll(settings.recent());
    preferences.localTime().set(settings.localTime());
    preferences.dark().set(settings.dark());
    preferences
        .recent()
        .addListener(
            (InvalidationListener)
                changed -> {
                  Path newest = preferences.recent().get(0);
                  save(saved -> saved.withRecent(newest));
                });
    preferences
        .localTime()
        .addListener(
            (property, was, is) -> save(saved -> new Settings(saved.recent(), is, saved.dark())));
    preferences
        .dark()
        .addListener(
            (property, was, is) ->
                save(saved -> new Settings(saved.recent(), saved.localTime(), is)));
    return preferences;
  }

  private void save(UnaryOperator<Settings> change) {
    saving.execute(() -> settingsFile.update(change));
  }
}
