package dev.varve.views.compare;

import dev.varve.model.types.Field;
import dev.varve.model.types.SchemaDiff;
import dev.varve.model.types.SchemaDiff.Pair;
import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.grid.GridView;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.TreeTableRow;
import javafx.scene.control.TreeTableView;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Two schemas side by side. */
public final class CompareView extends VBox {
  private static final PseudoClass ADDED = PseudoClass.getPseudoClass("added");
  private static final PseudoClass DROPPED = PseudoClass.getPseudoClass("dropped");
  private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");

  private final CompareViewModel model;
  private final GridView grid;
  private @Nullable SchemaDiff shown;

  @FXML private ToggleButton sideA;
  @FXML private ToggleButton sideB;
  @FXML private Label hint;
  @FXML private Label headline;
  @FXML private Label partitioning;
  @FXML private TreeTableView<Pair> pairs;
  @FXML private ToggleButton schemaButton;
  @FXML private ToggleButton rowsButton;
  @FXML private VBox schemaSection;
  @FXML private VBox rowsSection;
  @FXML private Label rowNotes;
  @FXML private Label failure;

  public CompareView(CompareViewModel model) {
    this.model = model;
    Views.load(this);
    pairs
        .getColumns()
        .setAll(
            List.of(
                Views.<Pair>treeColumn(
                    Texts.of("compare.columnIn", Handle.A), 210, pair -> name(pair.before())),
                Views.<Pair>treeColumn(
                    Texts.of("compare.typeIn", Handle.A),
                    230,
                    pair -> CompareViewModel.details(pair, true),
                    "muted-column"),
                Views.<Pair>treeColumn(
                    Texts.of("compare.columnIn", Handle.B),
                    190,
                    pair -> name(pair.after()),
                    "second-side"),
                Views.<Pair>treeColumn(
                    Texts.of("compare.typeIn", Handle.B),
                    230,
                    pair -> CompareViewModel.details(pair, false),
                    "muted-column"),
                Views.treeColumn(
                    Texts.of("compare.change"), 200, CompareViewModel::verdict, "verdict")));
    pairs.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    pairs.setRowFactory(table -> new PairRow());
    RowDiffBar bar = new RowDiffBar(model.rows());
    bar.getStyleClass().add("compare-line");
    MenuButton restore = new MenuButton(Texts.of("restore.title"));
    restore.setId("restore");
    restore.setMinWidth(USE_PREF_SIZE);
    restore.setDisable(model.rows().grid().rowCount() == 0);
    ActionMenus.fill(restore, model.restore()::choices);
    model
        .rows()
        .grid()
        .changed()
        .listen(() -> restore.setDisable(model.rows().grid().rowCount() == 0));
    bar.getChildren().add(restore);
    grid = new GridView(model.rows().grid(), model.rows().actions());
    VBox.setVgrow(grid, Priority.ALWAYS);
    rowsSection.getChildren().add(0, bar);
    rowsSection.getChildren().add(grid);
    Views.offerDetails(failure, model.rows().grid().context(), model.rows()::failure);
    model.rows().changed().listen(this::refresh);
    model.changed().listen(this::refresh);
    model.timeline().moved().listen(this::refresh);
    refresh();
  }

  @FXML
  void pickA() {
    model.timeline().activate(Handle.A);
  }

  @FXML
  void pickB() {
    model.timeline().activate(Handle.B);
  }

  @FXML
  void showSchema() {
    model.showRows(false);
  }

  @FXML
  void showRows() {
    model.showRows(true);
  }

  @FXML
  void swap() {
    model.timeline().swapSides();
  }

  private void refresh() {
    Handle active = model.timeline().active();
    sideA.setText(model.title(Handle.A));
    sideB.setText(model.title(Handle.B));
    sideA.setSelected(active == Handle.A);
    sideB.setSelected(active == Handle.B);
    hint.setText(Texts.of("compare.hint", active));
    schemaButton.setText(model.schemaTitle());
    rowsButton.setText(model.rowsTitle());
    schemaButton.setSelected(!model.showsRows());
    rowsButton.setSelected(model.showsRows());
    Views.show(schemaSection, !model.showsRows());
    Views.show(rowsSection, model.showsRows());
    grid.setVisible(model.rows().diff().isPresent());
    Views.showText(rowNotes, model.rowNotes());
    Views.showText(
        failure,
        model
            .rows()
            .failure()
            .map(cause -> Texts.of("compare.failed", cause.problem(), cause.remedy()))
            .orElse(null));
    headline.setText(model.headline());
    Views.showText(partitioning, model.partitioning());
    if (!model.diff().equals(shown)) {
      shown = model.diff();

      pairs.setRoot(
          Views.tree(
              shown.columns(),
              Pair::children,
              pair -> pair.children().stream().flatMap(Pair::allChanges).findAny().isPresent()));
    }
  }

  private static String name(@Nullable Field field) {
    return field == null ? "" : field.name();
  }

  private static final class PairRow extends TreeTableRow<Pair> {
    @Override
    protected void updateItem(Pair pair, boolean empty) {
      super.updateItem(pair, empty);
      boolean filled = !empty && pair != null;
      pseudoClassStateChanged(ADDED, filled && pair.before() == null);
      pseudoClassStateChanged(DROPPED, filled && pair.after() == null);
      pseudoClassStateChanged(
          CHANGED,
          filled && pair.before() != null && pair.after() != null && !pair.changes().isEmpty());
    }
  }
}
