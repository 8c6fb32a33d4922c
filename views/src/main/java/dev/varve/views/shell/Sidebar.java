package dev.varve.views.shell;

import dev.varve.model.api.table.TableInfo;
import dev.varve.views.catalog.CatalogsView;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.table.OpenTable;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The open tables, and under them either the history of the one in view or the catalogs. */
final class Sidebar extends VBox {
  private static final int MOST_TABLES_IN_VIEW = 4;

  private final ShellViewModel model;
  private final CatalogsView catalogs;
  private @Nullable Node history;

  @FXML private Node openSection;
  @FXML private ListView<OpenTable> tables;
  @FXML private ToggleButton historyTab;
  @FXML private ToggleButton catalogsTab;
  @FXML private StackPane lower;

  Sidebar(ShellViewModel model) {
    this.model = model;
    this.catalogs = new CatalogsView(model.catalogs());
    Views.load(this);
    tables.setItems(model.tables());
    tables.setCellFactory(Views.cells(this::entry));
    model.tables().addListener((InvalidationListener) changed -> tables.refresh());
    tables
        .prefHeightProperty()
        .bind(
            Bindings.min(MOST_TABLES_IN_VIEW, Bindings.size(model.tables()))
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
        .catalogs()
        .connections()
        .addListener((InvalidationListener) changed -> showLower(catalogsTab.isSelected()));
    model.catalogs().added().listen(this::showCatalogs);
  }

  void show(@Nullable Node ofCurrentTable) {
    history = ofCurrentTable;
    int index = model.tables().indexOf(model.current().get());
    if (index != tables.getSelectionModel().getSelectedIndex()) {
      tables.getSelectionModel().select(index);
      // The list can scroll to a new entry only once it has been laid out.
      Platform.runLater(
          () -> {
            tables.layout();
            tables.scrollTo(Math.max(0, index - MOST_TABLES_IN_VIEW + 1));
          });
    }
    showLower(false);
  }

  boolean isBeingUsed() {
    return tables.isFocused();
  }

  @FXML
  void showHistory() {
    showLower(false);
  }

  @FXML
  void showCatalogs() {
    showLower(true);
  }

  private void showLower(boolean wantsCatalogs) {
    Node shown = wantsCatalogs || history == null ? catalogs : history;
    if (!lower.getChildren().contains(shown)) {
      lower.getChildren().setAll(shown);
    }
    catalogsTab.setSelected(shown instanceof CatalogsView);
    historyTab.setSelected(!catalogsTab.isSelected());
    Stream.of(openSection, historyTab).forEach(node -> Views.show(node, history != null));
    Views.show(this, history != null || !model.catalogs().connections().isEmpty());
  }

  private Node entry(OpenTable table) {
    TableInfo info = table.table().info();
    // Tables that share a name are numbered, here as in SQL.
    Label name =
        Views.label(
            info.title() + model.console().nameOf(table.table()).substring(info.name().length()),
            "entry-title");
    name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    name.setTooltip(new Tooltip(info.address()));
    Label format = Views.label(info.formatLabel(), "entry-detail");
    format.setMinWidth(USE_PREF_SIZE);
    Button close = new Button("", new FontIcon(Feather.X));
    close.getStyleClass().addAll("flat", "quiet", "close-table");
    close.setAccessibleText(Texts.of("common.close"));
    close.setFocusTraversable(false);
    close.setOnAction(event -> model.close(table));
    HBox entry = new HBox(4, name, Views.spacer(), format, close);
    entry.setAlignment(Pos.CENTER_LEFT);
    return entry;
  }
}
