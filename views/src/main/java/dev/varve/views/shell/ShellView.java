package dev.varve.views.shell;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.varve.model.table.TableInfo;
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
import dev.varve.views.upkeep.UpkeepView;
import dev.varve.views.upkeep.UpkeepViewModel;
import dev.varve.views.welcome.WelcomeView;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Application;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SplitMenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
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

  @FXML private BorderPane frame;
  @FXML private HBox topBar;
  @FXML private SplitMenuButton open;
  @FXML private Node busy;
  @FXML private Button zone;
  @FXML private FontIcon themeIcon;
  @FXML private VBox sidebar;
  @FXML private ListView<OpenTable> tables;
  @FXML private StackPane history;
  @FXML private StackPane dialogLayer;
  @FXML private Node dropHint;

  private record Pages(TablePage table, HistoryView history) {}

  public ShellView(ShellViewModel model) {
    this.model = model;
    this.preferences = model.context().preferences();
    this.welcome = new WelcomeView(model, preferences.recent());
    this.poller = new Timeline(new KeyFrame(POLL_PERIOD, event -> model.poll()));
    Views.load(this);
    getStylesheets().add(0, Views.THEME);
    getChildren().add(new Toast(model.context()));
    Views.showWhen(busy, model.busy());
    ViewpointBar viewpoint = new ViewpointBar(model.viewpoint());
    topBar.getChildren().add(topBar.getChildren().indexOf(zone), viewpoint);
    zone.textProperty().bind(model.context().zoneProperty().map(id -> Texts.of("shell.zone", id)));
    preferences.dark().addListener((property, was, is) -> showTheme());
    preferences.recent().addListener((InvalidationListener) changed -> showRecent());
    model.questions().addListener((InvalidationListener) changed -> showDialog());
    model.current().addListener((property, was, is) -> showCurrent());
    model.console().sheet().addListener((property, was, is) -> showDialog());
    model.journal().addListener((property, was, is) -> showDialog());
    setUpTableList();
    setUpDrop();
    addEventHandler(KeyEvent.KEY_PRESSED, this::shortcut);
    showTheme();
    showRecent();
    showCurrent();
    poller.setCycleCount(Animation.INDEFINITE);
    poller.play();
  }

  public void stop() {
    poller.stop();
  }

  @FXML
  void chooseFolder() {
    model.chooseFolder();
  }

  @FXML
  void showJournal() {
    model.showJournal();
  }

  @FXML
  void switchZone() {
    preferences.localTime().set(!preferences.localTime().get());
  }

  @FXML
  void switchTheme() {
    preferences.dark().set(!preferences.dark().get());
  }

  private void setUpTableList() {
    tables.setItems(model.tables());
    tables.setCellFactory(Views.cells(this::tableEntry));
    tables
        .prefHeightProperty()
        .bind(
            Bindings.min(5, Bindings.size(model.tables()))
                .multiply(tables.getFixedCellSize())
                .add(2));
    tables
        .getSelectionModel()
        .selectedItemProperty()
        .addListener(
            (property, was, table) -> {
              if (table != null) {
                model.current().set(table);
              }
            });
    model
        .tables()
        .addListener((InvalidationListener) changed -> pages.keySet().retainAll(model.tables()));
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
            model.open(event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
            event.consume();
          }
        });
  }

  private void shortcut(KeyEvent event) {
    if (event.isShortcutDown() && !dialogLayer.isVisible()) {
      if (event.getCode() == KeyCode.O) {
        model.chooseFolder();
      } else if (event.getCode() == KeyCode.W) {
        Optional.ofNullable(model.current().get()).ifPresent(model::close);
      }
    }
  }

  private Node tableEntry(OpenTable table) {
    TableInfo info = table.table().info();
    Label name = Views.label(info.name(), "entry-title");
    name.setTooltip(new Tooltip(info.address().toString()));
    Label format = Views.label(info.formatLabel(), "entry-detail");
    format.setMinWidth(USE_PREF_SIZE);
    Button close = new Button("", new FontIcon(Feather.X));
    close.getStyleClass().addAll("flat", "quiet", "close-table");
    close.setAccessibleText(Texts.of("common.close"));
    close.setOnAction(event -> model.close(table));
    HBox entry = new HBox(4, name, Views.spacer(), format, close);
    entry.setAlignment(Pos.CENTER_LEFT);
    return entry;
  }

  private void showCurrent() {
    OpenTable table = model.current().get();
    Views.show(sidebar, table != null);
    if (table == null) {
      frame.setCenter(welcome);
      history.getChildren().clear();
    } else {
      Pages shown = pages.computeIfAbsent(table, this::createPages);
      frame.setCenter(shown.table());
      history.getChildren().setAll(shown.history());
      tables.getSelectionModel().select(table);
      model.poll();
    }
    showDialog();
  }

  private Pages createPages(OpenTable table) {
    table.sheet().addListener((property, was, is) -> showDialog());
    return new Pages(
        new TablePage(table, model.console()),
        new HistoryView(table.history(), table.actions()::forStop));
  }

  private void showDialog() {
    Optional<OpenTable> table = Optional.ofNullable(model.current().get());
    Optional<Region> dialog =
        table
            .map(open -> open.sheet().getValue())
            .or(() -> Optional.ofNullable(model.console().sheet().getValue()))
            .or(() -> Optional.ofNullable(model.journal().getValue()))
            .map(ShellView::viewOf)
            .or(
                () ->
                    model.questions().stream()
                        .findFirst()
                        .map(question -> new ChoiceView(question, model::answer)));
    dialogLayer.getChildren().setAll(dialog.stream().toList());
    dialogLayer.setVisible(dialog.isPresent());
    frame.setDisable(dialog.isPresent());
    dialog.ifPresentOrElse(
        sheet -> {
          sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
          sheet.setMinSize(0, 0);
          sheet.requestFocus();
        },
        () ->
            table
                .map(pages::get)
                .filter(unused -> !tables.isFocused())
                .ifPresent(shown -> shown.table().takeFocus()));
  }

  private static Region viewOf(Sheet sheet) {
    if (sheet instanceof RowHistoryViewModel history) {
      return new RowHistoryView(history);
    }
    if (sheet instanceof JournalViewModel journal) {
      return new JournalView(journal);
    }
    if (sheet instanceof RefViewModel ref) {
      return new RefView(ref);
    }
    return sheet instanceof CommitViewModel<?> write
        ? new CommitView(write)
        : new UpkeepView((UpkeepViewModel) sheet);
  }

  private void showRecent() {
    open.getItems()
        .setAll(
            preferences.recent().stream()
                .map(path -> Views.menuItem(path.toString(), () -> model.open(List.of(path))))
                .toList());
    open.getItems().add(0, Views.menuItem(Texts.of("welcome.samples"), model::openSamples));
  }

  private void showTheme() {
    boolean dark = preferences.dark().get();
    Application.setUserAgentStylesheet(
        (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    pseudoClassStateChanged(DARK, dark);
    themeIcon.setIconCode(dark ? Feather.SUN : Feather.MOON);
  }
}
