package dev.varve.views.grid;

import atlantafx.base.controls.CustomTextField;
import dev.varve.model.VarveException;
import dev.varve.model.ops.diff.DiffTable;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.collections.FXCollections;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.CheckListView;

/** The grid with its filter, its column chooser, its export and its inspector. */
public final class GridView extends VBox {
  private final GridViewModel model;
  private final GridActions actions;

  private final String whenEmpty;
  private String appliedFilter = "";

  @FXML private CustomTextField filter;
  @FXML private Node clearFilter;
  @FXML private Button columns;
  @FXML private MenuButton export;
  @FXML private HBox tools;
  @FXML private Label caveat;
  @FXML private Label failure;
  @FXML private Label empty;
  @FXML private HBox body;
  @FXML private StackPane rows;

  public GridView(GridViewModel model, GridActions actions) {
    this(model, actions, "grid.noRows");
  }

  /**
   * @param whenEmpty the key of the text for no rows at all
   */
  public GridView(GridViewModel model, GridActions actions, String whenEmpty) {
    this.whenEmpty = whenEmpty;
    this.model = model;
    this.actions = actions;
    Views.load(this);
    InspectorView inspector = new InspectorView(model);
    GridMenus menus = new GridMenus(model, actions, inspector::open);
    Viewport viewport =
        new Viewport(model, (column, event) -> menus.forHeader(column, this, event));
    new GridInput(viewport, model, actions, inspector::open).install();
    inspector
        .visibleProperty()
        .addListener(
            (property, was, is) -> {
              body.layout();
              model.cursor().selection().ifPresent(cells -> viewport.revealColumn(cells.column()));
            });
    viewport.setOnContextMenuRequested(
        event -> cellUnder(viewport, event).ifPresent(cell -> menus.forCell(cell, this, event)));
    rows.getChildren().add(0, viewport);
    body.getChildren().add(inspector);
    Views.offerDetails(failure, model.context(), model::failure);

    for (ExportFormat format : ExportFormat.values()) {
      export.getItems().add(Views.menuItem(format.label() + "…", () -> actions.export(format)));
    }
    clearFilter.visibleProperty().bind(filter.textProperty().isNotEmpty());
    tools
        .getChildren()
        .addAll(
            1,
            List.of(
                new JobProgress(model.preparing(), model::cancel),
                new JobProgress(actions.exporting(), actions.exporting()::cancel)));
    actions.exporting().running().addListener((property, was, is) -> refresh());
    model.changed().listen(this::refresh);
    refresh();
  }

  @FXML
  void applyFilter() {
    model.query().filterBy(filter.getText());
  }

  @FXML
  void clearFilter() {
    filter.clear();
    applyFilter();
  }

  @FXML
  void chooseColumns() {
    List<Field> all = model.allColumns();
    CheckListView<String> list =
        new CheckListView<>(FXCollections.observableArrayList(Sql.names(all)));
    for (int i = 0; i < all.size(); i++) {
      Field column = all.get(i);
      BooleanProperty checked = list.getItemBooleanProperty(i);
      checked.set(!model.layout().isHidden(column));
      checked.addListener((property, was, shown) -> model.layout().setHidden(column, !shown));
    }
    list.setId("column-list");
    list.setFixedCellSize(28);
    list.setPrefSize(260, Math.min(360, 28 * all.size() + 4));
    Hyperlink showAll = new Hyperlink(Texts.of("grid.showAll"));
    showAll.setOnAction(
        event ->
            IntStream.range(0, all.size()).forEach(i -> list.getItemBooleanProperty(i).set(true)));
    Views.popUp(new VBox(8, list, showAll), columns);
  }

  private Optional<GridViewModel.Cell> cellUnder(Viewport viewport, ContextMenuEvent event) {
    int column = viewport.columnAt(event.getX());
    if (event.isKeyboardTrigger() || column < 0) {
      return model.cursor().focusedCell();
    }
    return viewport.isOnRows(event.getX(), event.getY())
        ? model.cell(viewport.rowAt(event.getY()), column)
        : Optional.empty();
  }

  private void refresh() {
    // Text that the user is still typing stays, until the filter itself changes.
    if (!appliedFilter.equals(model.query().filterText())) {
      appliedFilter = model.query().filterText();
      filter.setText(appliedFilter);
      filter.end();
    }
    Views.showText(caveat, model.caveat());
    Views.showText(failure, model.failure().map(VarveException::getMessage).orElse(null));
    int hidden = model.allColumns().size() - model.columns().size();
    columns.setText(
        hidden == 0 ? Texts.of("grid.columns") : Texts.of("grid.columnsHidden", hidden));
    export.setDisable(model.columns().isEmpty() || actions.exporting().isRunning());
    boolean noRows = model.size().filter(size -> size.exact() && size.value() == 0).isPresent();
    Views.showText(
        empty,
        !noRows
            ? null
            : Texts.of(
                model.isFiltered()
                    ? "grid.noMatch"
                    : model.relation().orElse(null) instanceof DiffTable
                        ? "grid.noDifference"
                        : whenEmpty));
  }
}
