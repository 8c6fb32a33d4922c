package dev.varve.views.grid;

import dev.varve.views.common.Bind;
import dev.varve.views.common.Texts;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The cells in view, and no others. TableView keeps state for every row, which is too slow at a
 * million and runs out of memory at a billion.
 */
final class Viewport extends Region {
  static final double ROW_HEIGHT = 25;
  static final double HEADER_HEIGHT = 38;
  private static final double BAR = 10;

  private final GridViewModel model;
  private final CellTexts texts;
  private final Region headerBand = new Region();
  private final Region frozenEdge = new Region();
  private final NodePool<Label> numbers = new NodePool<>(() -> CellSkin.newCell("grid-number"));
  private final NodePool<Region> rules = NodePool.ofShapes("grid-rule");
  private final CellLayer frozen;
  private final CellLayer scrolling;
  private final ScrollBar down = new ScrollBar();
  private final ScrollBar across = new ScrollBar();
  private String announced = "";
  private boolean layingOut;

  Viewport(GridViewModel model, GridHost host) {
    this.model = model;
    this.texts = new CellTexts(model);
    this.frozen = new CellLayer(model, host);
    this.scrolling = new CellLayer(model, host);
    getStyleClass().add("grid-viewport");
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.TABLE_VIEW);
    setAccessibleText(Texts.of("table.rows"));
    setMinSize(0, 0);
    headerBand.getStyleClass().add("grid-header");
    frozenEdge.getStyleClass().add("frozen-edge");
    down.setOrientation(Orientation.VERTICAL);
    across.setUnitIncrement(40);
    getChildren().addAll(headerBand, rules, numbers);
    getChildren().addAll(scrolling.nodes());
    getChildren().addAll(frozen.nodes());
    getChildren().addAll(frozenEdge, down, across);
    getChildren().forEach(child -> child.setManaged(false));
    Bind.layout(
        this,
        texts.sources(),
        model.cursor().selectionProperty(),
        model.layout().resized(),
        across.valueProperty());
    down.valueProperty()
        .addListener(
            (property, was, is) -> {
              if (!layingOut) {
                model.scrollTo(Math.round(is.doubleValue()));
              }
            });
    new GridInput(this, model, host).install();
  }

  @Override
  public @Nullable Object queryAccessibleAttribute(
      AccessibleAttribute attribute, Object... parameters) {
    return switch (attribute) {
      case ROW_COUNT -> (int) Math.min(Integer.MAX_VALUE, model.rowCount());
      case COLUMN_COUNT -> model.columns().size();
      case FOCUS_ITEM -> current().orElse(null);
      default -> super.queryAccessibleAttribute(attribute, parameters);
    };
  }

  /** Whether the point lies on a cell or a row number. */
  boolean isOnRows(double x, double y) {
    return y >= HEADER_HEIGHT
        && y < getHeight() - BAR
        && x < getWidth() - BAR
        && rowAt(y) < model.rowCount();
  }

  long rowAt(double y) {
    return model.topRow() + (long) Math.floor((y - HEADER_HEIGHT) / ROW_HEIGHT);
  }

  /** -1 over the row numbers. */
  int columnAt(double x) {
    return places().at(x - gutter());
  }

  int firstColumnInView() {
    return columnAt(gutter());
  }

  void scrollAcross(double pixels) {
    across.setValue(Math.max(0, Math.min(across.getMax(), across.getValue() + pixels)));
  }

  void revealCursor() {
    model.cursor().selection().ifPresent(cells -> reveal(cells.column()));
  }

  void reveal(int column) {
    scrollAcross(places().revealing(column) - across.getValue());
  }

  @Override
  protected void layoutChildren() {
    layingOut = true;
    double bodyHeight = Math.max(0, getHeight() - HEADER_HEIGHT);
    model.setRowsInView((int) ((bodyHeight - BAR) / ROW_HEIGHT));
    ColumnPlaces places = places();
    fit(down, (double) model.lastTopRow(), model.rowsInView(), (double) model.topRow(), bodyHeight);
    fit(across, places.overflow(), bodyWidth(), places.scrolled(), bodyWidth());
    down.resizeRelocate(getWidth() - BAR, HEADER_HEIGHT, BAR, bodyHeight);
    across.resizeRelocate(gutter(), getHeight() - BAR, bodyWidth(), BAR);
    headerBand.resizeRelocate(0, 0, getWidth() + 1, HEADER_HEIGHT);
    int rows = (int) Math.ceil(bodyHeight / ROW_HEIGHT);
    if (!model.isAwaited()) {
      rows = (int) Math.max(0, Math.min(rows, model.rowCount() - model.topRow()));
    }
    layOutNumbers(places, rows, bodyHeight);
    boolean grown = layOutColumns(places, rows, bodyHeight);
    layingOut = false;
    if (grown) {
      layoutChildren();
    }
    String place = current().map(Label::getAccessibleText).orElse("");
    if (!place.equals(announced)) {
      announced = place;
      notifyAccessibleAttributeChanged(AccessibleAttribute.FOCUS_ITEM);
    }
  }

  private void layOutNumbers(ColumnPlaces places, int rows, double bodyHeight) {
    double gutter = gutter();
    rules.begin(0, HEADER_HEIGHT, getWidth(), bodyHeight);
    numbers.begin(0, HEADER_HEIGHT, gutter, bodyHeight);
    for (int line = 0; line < rows; line++) {
      numbers
          .place(0, line * ROW_HEIGHT, gutter - 1, ROW_HEIGHT - 1)
          .setText(texts.rowNumber(model.topRow() + line));
      rules.place(0, (line + 1) * ROW_HEIGHT - 1, Math.min(gutter + places.right(), getWidth()), 1);
    }
    rules.place(gutter - 1, 0, 1, rows * ROW_HEIGHT);
    numbers.end();
    rules.end();
  }

  private boolean layOutColumns(ColumnPlaces places, int rows, double bodyHeight) {
    double held = places.frozenWidth();
    int first = Math.max(places.frozen(), places.at(held));
    int last = places.at(bodyWidth() + BAR);
    model.setColumnsInView(first, Math.max(first, last));
    frozenEdge.setVisible(held > 0);
    frozenEdge.resizeRelocate(gutter() + held - 1, 0, 2, HEADER_HEIGHT + rows * ROW_HEIGHT);
    boolean grown =
        frozen.layOut(
            new Rectangle2D(gutter(), 0, held, bodyHeight),
            places,
            0,
            0,
            places.frozen() - 1,
            rows);
    Rectangle2D rest = new Rectangle2D(gutter() + held, 0, bodyWidth() + BAR - held, bodyHeight);
    return scrolling.layOut(rest, places, held, first, last, rows) || grown;
  }

  private Optional<Label> current() {
    return frozen.current().or(scrolling::current);
  }

  private ColumnPlaces places() {
    return new ColumnPlaces(model.columns(), model.layout(), bodyWidth(), across.getValue());
  }

  /** The thumb stays large enough to grab. */
  private static void fit(ScrollBar bar, double max, double page, double value, double length) {
    bar.setMax(max);
    bar.setVisibleAmount(max * Math.max(page / (max + page), 32 / Math.max(32, length)));
    bar.setBlockIncrement(page);
    bar.setValue(value);
    bar.setVisible(max > 0);
  }

  private double gutter() {
    return 24 + 8 * Math.max(5, texts.rowNumber(model.topRow() + model.rowsInView()).length());
  }

  private double bodyWidth() {
    return Math.max(0, getWidth() - gutter() - BAR);
  }
}
