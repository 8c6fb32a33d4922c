package dev.varve.app;

import dev.varve.app.settings.Workspace;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.KeyFrame;
import javafx.animation.PauseTransition;
import javafx.animation.Timeline;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The window's place and size: as it was left, if that still fits a screen. */
final class WindowFrame {
  private static final Rectangle2D SCREEN = Screen.getPrimary().getVisualBounds();
  private static final double LEAST_WIDTH = Math.min(1080, SCREEN.getWidth());
  private static final double LEAST_HEIGHT = Math.min(640, SCREEN.getHeight());
  private static final double TITLE_BAR = 40;

  private final Stage stage;
  private final Workspace.Frame wanted;
  private Workspace.Frame unmaximized;

  WindowFrame(Stage stage, Workspace.@Nullable Frame saved) {
    this.stage = stage;
    this.wanted =
        Optional.ofNullable(saved).filter(WindowFrame::fits).orElseGet(WindowFrame::centred);
    this.unmaximized = wanted;
  }

  Scene scene(Parent root) {
    return new Scene(root, wanted.width() - 2, wanted.height() - TITLE_BAR);
  }

  void show() {
    stage.setMinWidth(LEAST_WIDTH);
    stage.setMinHeight(LEAST_HEIGHT);
    place();
    stage.show();
    stage.setMaximized(wanted.maximized());
    holdSize();
    // Maximizing changes the size before it says so.
    PauseTransition settled = new PauseTransition(Duration.millis(300));
    settled.setOnFinished(event -> note());
    Stream.of(stage.xProperty(), stage.yProperty(), stage.widthProperty(), stage.heightProperty())
        .forEach(measure -> measure.addListener(changed -> settled.playFromStart()));
  }

  Workspace.Frame current() {
    note();
    return new Workspace.Frame(
        unmaximized.x(),
        unmaximized.y(),
        unmaximized.width(),
        unmaximized.height(),
        stage.isMaximized());
  }

  private void note() {
    if (!stage.isMaximized() && !stage.isIconified() && !stage.isFullScreen()) {
      unmaximized =
          new Workspace.Frame(
              stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight(), false);
    }
  }

  private void place() {
    stage.setX(wanted.x());
    stage.setY(wanted.y());
    stage.setWidth(wanted.width());
    stage.setHeight(wanted.height());
  }

  /** Under some window managers, such as Openbox, JavaFX shrinks a window just after showing it. */
  private void holdSize() {
    Timeline watch =
        new Timeline(
            new KeyFrame(
                Duration.millis(100),
                event -> {
                  if (stage.getWidth() <= LEAST_WIDTH + 2 && stage.getWidth() < wanted.width()) {
                    place();
                  }
                }));
    watch.setCycleCount(15);
    watch.play();
  }

  private static boolean fits(Workspace.Frame frame) {
    return frame.width() >= LEAST_WIDTH
        && frame.height() >= LEAST_HEIGHT
        && Screen.getScreens().stream()
            .map(Screen::getBounds)
            .anyMatch(
                screen ->
                    screen.contains(frame.x() + frame.width() / 2, frame.y() + TITLE_BAR / 2)
                        && frame.width() <= screen.getWidth() + TITLE_BAR
                        && frame.height() <= screen.getHeight() + TITLE_BAR);
  }

  private static Workspace.Frame centred() {
    double width = Math.min(1440, SCREEN.getWidth());
    double height = Math.min(900, SCREEN.getHeight());
    return new Workspace.Frame(
        SCREEN.getMinX() + (SCREEN.getWidth() - width) / 2,
        SCREEN.getMinY() + (SCREEN.getHeight() - height) / 2,
        width,
        height,
        false);
  }
}
