package dev.varve.views.shell;

import dev.varve.views.catalog.ConnectView;
import dev.varve.views.catalog.ConnectViewModel;
import dev.varve.views.commit.CommitView;
import dev.varve.views.commit.CommitViewModel;
import dev.varve.views.common.Preferences;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.find.RowHistoryView;
import dev.varve.views.find.RowHistoryViewModel;
import dev.varve.views.journal.JournalView;
import dev.varve.views.journal.JournalViewModel;
import dev.varve.views.refs.RefView;
import dev.varve.views.refs.RefViewModel;
import dev.varve.views.table.OpenTable;
import dev.varve.views.table.TablePage;
import dev.varve.views.timeline.HistoryView;
import dev.varve.views.upkeep.FinishView;
import dev.varve.views.upkeep.FinishViewModel;
import dev.varve.views.upkeep.GuardsView;
import dev.varve.views.upkeep.GuardsViewModel;
import dev.varve.views.welcome.WelcomeView;
import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.geometry.Point2D;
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
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The whole window. A folder can be dropped anywhere on it. */
public final class ShellView extends StackPane {
  private static final PseudoClass DARK = PseudoClass.getPseudoClass("dark");
  private static final Duration POLL_PERIOD = Duration.seconds(2);

  private final ShellViewModel model;
  private final Preferences preferences;
  private final WelcomeView welcome;
  private final Map<OpenTable, Pages> pages = new HashMap<>();
  private final Timeline poller;
  private final Sidebar sidebar;
  private final MainMenu menu;

  @FXML private BorderPane frame;
  @FXML private HBox topBar;

  @FXML private Node busy;
  @FXML private Button zone;
  @FXML private FontIcon themeIcon;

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
    this.menu = new MainMenu(model, action -> currentPage().ifPresent(action));
    Views.load(this);
    frame.setLeft(sidebar);
    sidebar.prefWidthProperty().bind(Bindings.min(268, widthProperty().multiply(0.21)));
    // Menus that the window owns take their styles from the scene.
    sceneProperty()
        .addListener(
            (property, was, scene) ->
                Optional.ofNullable(scene)
                    .ifPresent(shown -> shown.getStylesheets().add(Views.THEME)));
    topBar.getChildren().add(0, menu);
    getStylesheets().add(0, Views.THEME);
    getChildren().add(new Toast(model.context()));
    Views.showWhen(busy, model.busy());
    ViewpointBar viewpoint = new ViewpointBar(model.viewpoint());
    topBar.getChildren().add(topBar.getChildren().indexOf(zone), viewpoint);
    zone.textProperty().bind(model.context().zoneProperty().map(id -> Texts.of("shell.zone", id)));
    preferences.dark().addListener((property, was, is) -> showTheme());
    model
        .tables()
        .addListener((InvalidationListener) changed -> pages.keySet().retainAll(model.tables()));
    model.questions().addListener((InvalidationListener) changed -> showDialog());
    model.current().addListener((property, was, is) -> showCurrent());
    model.console().sheet().addListener((property, was, is) -> showDialog());
    model.sheet().addListener((property, was, is) -> showDialog());
    setUpDrop();
    addEventFilter(KeyEvent.KEY_PRESSED, ShellView::askForMenu);
    showTheme();
    showCurrent();
    // A node can take the focus only once it is in a scene.
    Platform.runLater(this::focusWelcome);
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
            model.open(event.getDragboard().getFiles().stream().map(File::getPath).toList());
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

  private void focusWelcome() {
    if (model.current().get() == null && !dialogLayer.isVisible()) {
      welcome.takeFocus();
    }
  }

  private Optional<TablePage> currentPage() {
    return Optional.ofNullable(model.current().get()).map(pages::get).map(Pages::table);
  }

  private void showCurrent() {
    OpenTable table = model.current().get();
    Pages shown = table == null ? null : pages.computeIfAbsent(table, this::createPages);
    frame.setCenter(shown == null ? welcome : shown.table());
    sidebar.show(shown == null ? null : shown.history());
    model.poll();
    showDialog();
  }

  private Pages createPages(OpenTable table) {
    table.sheet().addListener((property, was, is) -> showDialog());
    table.changed().listen(() -> menu.refresh(dialogLayer.isVisible()));
    return new Pages(
        new TablePage(table, model.console(), catalog -> model.goThrough(catalog, table)),
        new HistoryView(table.history(), table.actions()::forStop));
  }

  private void showDialog() {
    Optional<OpenTable> table = Optional.ofNullable(model.current().get());
    Optional<Region> dialog =
        table
            .map(open -> open.sheet().getValue())
            .or(() -> Optional.ofNullable(model.console().sheet().getValue()))
            .or(() -> Optional.ofNullable(model.sheet().getValue()))
            .map(ShellView::viewOf)
            .or(
                () ->
                    model.questions().stream()
                        .findFirst()
                        .map(question -> new ChoiceView(question, model::answer)));
    dialogLayer.getChildren().setAll(dialog.stream().toList());
    dialogLayer.setVisible(dialog.isPresent());
    frame.setDisable(dialog.isPresent());
    menu.refresh(dialog.isPresent());
    dialog.ifPresentOrElse(
        sheet -> {
          sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
          sheet.setMinSize(0, 0);
          // What lies in a scroll pane joins the scene only with its skin.
          sheet.applyCss();
          sheet.requestFocus();
        },
        () ->
            currentPage()
                .ifPresentOrElse(
                    page -> {
                      if (!sidebar.isBeingUsed()) {
                        page.takeFocus();
                      }
                    },
                    welcome::takeFocus));
  }

  private static Region viewOf(Sheet sheet) {
    if (sheet instanceof RowHistoryViewModel history) {
      return new RowHistoryView(history);
    }
    if (sheet instanceof JournalViewModel journal) {
      return new JournalView(journal);
    }
    if (sheet instanceof ConnectViewModel connect) {
      return new ConnectView(connect);
    }
    if (sheet instanceof AddressPrompt prompt) {
      return new AddressView(prompt);
    }
    if (sheet instanceof Help help) {
      return new HelpView(help);
    }
    if (sheet instanceof RefViewModel ref) {
      return new RefView(ref);
    }
    if (sheet instanceof GuardsViewModel guards) {
      return new GuardsView(guards);
    }
    return sheet instanceof CommitViewModel<?> write
        ? new CommitView(write)
        : new FinishView((FinishViewModel) sheet);
  }

  private void showTheme() {
    boolean dark = preferences.dark().get();
    Views.useTheme(dark);
    pseudoClassStateChanged(DARK, dark);
    themeIcon.setIconCode(dark ? Feather.SUN : Feather.MOON);
  }
}
