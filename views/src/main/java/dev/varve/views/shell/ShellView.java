package dev.varve.views.shell;

import static dev.varve.views.common.Derived.derive;

import dev.varve.views.common.Bind;
import dev.varve.views.common.Grip;
import dev.varve.views.common.Icon;
import dev.varve.views.common.PaneViewModel;
import dev.varve.views.common.Preferences;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.console.ConsoleView;
import dev.varve.views.table.TablePage;
import dev.varve.views.table.TableViewModel;
import dev.varve.views.timeline.HistoryView;
import dev.varve.views.welcome.WelcomeView;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.fxml.FXML;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The whole window. A folder can be dropped anywhere on it. */
public final class ShellView extends StackPane {

  private static final Duration POLL_PERIOD = Duration.seconds(2);

  private final ShellViewModel model;
  private final Preferences preferences;
  private final WelcomeView welcome;
  private final Map<TableViewModel, Pages> pages = new HashMap<>();
  private final Timeline poller;
  private final Sidebar sidebar;
  private @Nullable ConsoleView console;

  @FXML private BorderPane frame;
  @FXML private HBox topBar;

  @FXML private Node busy;
  @FXML private Button zone;
  @FXML private Button theme;
  @FXML private Button foldSidebar;

  @FXML private StackPane dialogLayer;
  @FXML private Node dropHint;

  private record Pages(TablePage table, HistoryView history) {}

  public ShellView(ShellViewModel model) {
    this.model = model;
    this.preferences = model.context().preferences();
    // Before the first control, which would load JavaFX's own theme.
    Views.useTheme(preferences.dark().get());
    this.welcome = new WelcomeView(model, preferences.recent());
    this.poller = new Timeline(new KeyFrame(POLL_PERIOD, event -> model.poll()));
    this.sidebar = new Sidebar(model);
    Views.load(this);
    PaneViewModel side = model.room().sidebar();
    sidebar.prefWidthProperty().bind(side.pixels());
    Bind.shown(
        sidebar,
        derive(
            () -> sidebar.hasContent().getValue() && !side.folded().getValue(),
            sidebar.hasContent(),
            side.folded()));
    Grip grip = new Grip(side, Orientation.HORIZONTAL);
    grip.getStyleClass().add("sidebar-edge");
    Stream.of(grip, foldSidebar).forEach(node -> Bind.shown(node, sidebar.hasContent()));
    foldSidebar.setOnAction(event -> side.toggle());
    frame.setLeft(new HBox(sidebar, grip));
    Stream.of(layoutBoundsProperty(), model.tables())
        .forEach(source -> source.addListener((InvalidationListener) changed -> suitRoom()));
    // Menus that the window owns take their styles from the scene.
    sceneProperty()
        .addListener(
            (property, was, scene) ->
                Optional.ofNullable(scene)
                    .ifPresent(shown -> shown.getStylesheets().add(Views.THEME)));
    topBar.getChildren().add(1, new MainMenu(model, this));
    getStylesheets().add(0, Views.THEME);
    Toast toast = new Toast(model.context());
    getChildren().add(toast);
    // Never over a dialog's buttons, where a click meant to close it could confirm a write.
    Bind.follow(
        this,
        dialogLayer.visibleProperty(),
        covered -> StackPane.setAlignment(toast, covered ? Pos.TOP_CENTER : Pos.BOTTOM_CENTER));
    Bind.shown(busy, model.busy());
    ViewpointBar viewpoint = new ViewpointBar(model.viewpoint());
    topBar.getChildren().add(topBar.getChildren().indexOf(zone), viewpoint);
    zone.textProperty().bind(model.context().zoneProperty().map(id -> Texts.of("shell.zone", id)));
    Bind.follow(this, preferences.dark(), Views::useTheme);
    Bind.state(this, "dark", preferences.dark());
    theme
        .graphicProperty()
        .bind(preferences.dark().map(dark -> (dark ? Icon.LIGHT : Icon.DARK).node()));
    model
        .tables()
        .addListener((InvalidationListener) changed -> pages.keySet().retainAll(model.tables()));
    Bind.follow(
        this, derive(Object::new, model.current(), model.sqlAlone()), changed -> showCurrent());
    Bind.follow(this, model.dialog(), this::showDialog);
    setUpDrop();
    addEventFilter(KeyEvent.KEY_PRESSED, ShellView::askForMenu);
    // A node can take the focus only once it is in a scene.
    Platform.runLater(this::takeFocus);
    poller.setCycleCount(Animation.INDEFINITE);
    poller.play();
  }

  public void stop() {
    poller.stop();
  }

  @FXML
  void cancelOpening() {
    model.cancelOpening();
  }

  @FXML
  void switchZone() {
    preferences.localTime().set(!preferences.localTime().get());
  }

  @FXML
  void switchTheme() {
    preferences.dark().set(!preferences.dark().get());
  }

  private void setUpDrop() {
    addEventFilter(
        DragEvent.DRAG_OVER,
        event -> {
          if (event.getDragboard().hasFiles() && !dialogLayer.isVisible()) {
            // Never a move, after which the source would delete the folder.
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            dropHint.setVisible(true);
            event.consume();
          }
        });
    setOnDragExited(event -> dropHint.setVisible(false));
    addEventFilter(
        DragEvent.DRAG_DROPPED,
        event -> {
          dropHint.setVisible(false);
          if (event.getDragboard().hasFiles()) {
            model.drop(event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
            event.consume();
          }
        });
  }

  /** Only on Windows does JavaFX do this itself. */
  private static void askForMenu(KeyEvent key) {
    boolean asks =
        key.getCode() == KeyCode.CONTEXT_MENU
            || (key.getCode() == KeyCode.F10 && key.isShiftDown());
    if (asks
        && !System.getProperty("os.name").startsWith("Windows")
        && key.getTarget() instanceof Node focused) {
      Node item =
          focused.queryAccessibleAttribute(AccessibleAttribute.FOCUS_ITEM) instanceof Node current
                  && current.getScene() != null
              ? current
              : focused;
      Point2D at =
          item.localToScreen(
              item.getLayoutBounds().getCenterX(), item.getLayoutBounds().getCenterY());
      focused.fireEvent(
          new ContextMenuEvent(
              ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, at.getX(), at.getY(), true, null));
      key.consume();
    }
  }

  Optional<TablePage> currentPage() {
    return Optional.ofNullable(model.current().get()).map(pages::get).map(Pages::table);
  }

  /** The first control with that style in the page in view. */
  void focus(String selector) {
    currentPage()
        .ifPresentOrElse(
            page -> page.focus(selector),
            () -> Views.visible(frame, selector).ifPresent(Node::requestFocus));
  }

  private void suitRoom() {
    model
        .room()
        .suit(
            getLayoutBounds().getWidth(),
            getHeight(),
            model.tables().stream()
                .mapToInt(table -> model.nameOf(table).length())
                .max()
                .orElse(0));
  }

  private Node console() {
    console = console == null ? new ConsoleView(model.console()) : console;
    return console;
  }

  private void showCurrent() {
    TableViewModel table = model.current().get();
    Pages shown = table == null ? null : pages.computeIfAbsent(table, this::createPages);
    frame.setCenter(
        shown != null
            ? shown.table()
            : model.sqlAlone().getValue() ? new StackPane(console()) : welcome);
    sidebar.show(shown == null ? null : shown.history());
    takeFocus();
  }

  private Pages createPages(TableViewModel table) {
    return new Pages(
        new TablePage(table, model.title(table), model.room().timeline(), this::console),
        new HistoryView(table.history(), table.actions()::forStop));
  }

  private void showDialog(Optional<Sheet> dialog) {
    Optional<Region> view = dialog.map(Sheets::viewOf);
    dialogLayer.getChildren().setAll(view.stream().toList());
    dialogLayer.setVisible(view.isPresent());
    frame.setDisable(view.isPresent());
    view.ifPresentOrElse(
        sheet -> {
          sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
          sheet.setMinSize(0, 0);
          // What lies in a scroll pane joins the scene only with its skin.
          sheet.applyCss();
          sheet.requestFocus();
        },
        this::takeFocus);
  }

  private void takeFocus() {
    if (!frame.isDisabled() && (model.current().get() == null || !sidebar.isBeingUsed())) {
      currentPage()
          .ifPresentOrElse(
              TablePage::takeFocus,
              model.sqlAlone().getValue() ? console()::requestFocus : welcome::takeFocus);
    }
  }
}
