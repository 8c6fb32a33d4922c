package dev.varve.views.grid;

import dev.varve.model.Words;
import dev.varve.model.ops.diff.RowChange;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * The cells in view, and no others. TableView keeps state for every row, which is too slow at a
 * million and runs out of memory at a billion.
 */
final class Viewport extends Region {
  static final double ROW_HEIGHT = 28;

  private static final double HEADER_HEIGHT = 44;
  private static final double BAR = 10;
  private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");

  private static final PseudoClass ADDED = PseudoClass.getPseudoClass("added");
  private static final PseudoClass REMOVED = PseudoClass.getPseudoClass("removed");
  private static final PseudoClass CHANGED = PseudoClass.getPseudoClass("changed");
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

  private final GridViewModel model;
  private final Region headerBand = new Region();
  private final NodePool<HeaderCell> headers;
  private final NodePool<Label> numbers = new NodePool<>(() -> CellSkin.newCell("grid-number"));
  private final NodePool<Label> cells = new NodePool<>(() -> CellSkin.newCell("grid-cell"));
  private final NodePool<Region> placeholders = new NodePool<>(() -> shape("grid-placeholder"));
  private final NodePool<Region> rules = new NodePool<>(() -> shape("grid-rule"));
  private final ScrollBar down = new ScrollBar();
  private final ScrollBar across = new ScrollBar();
  private @Nullable Label current;
  private boolean layingOut;
  private boolean outgrown;

  Viewport(GridViewModel model, BiConsumer<Field, ContextMenuEvent> headerMenu) {
    this.model = model;
    this.headers = new NodePool<>(() -> new HeaderCell(model, headerMenu));
    getStyleClass().add("grid-viewport");
    setFocusTraversable(true);
    setAccessibleRole(AccessibleRole.TABLE_VIEW);
    setAccessibleText(Texts.of("table.rows"));
    setMinSize(0, 0);
    headerBand.getStyleClass().add("grid-header");
    down.setOrientation(Orientation.VERTICAL);
    across.setUnitIncrement(40);
    Stream.of(headerBand, headers, rules, placeholders, numbers, cells, down, across)
        .forEach(
            child -> {
              child.setManaged(false);
              getChildren().add(child);
            });
    model.changed().listen(this::requestLayout);
    across.valueProperty().addListener((property, was, is) -> requestLayout());
    down.valueProperty()
        .addListener(
            (property, was, is) -> {
              if (!layingOut) {
                model.scrollTo(Math.round(is.doubleValue()));
              }
            });
  }

  @Override
  public @Nullable Object queryAccessibleAttribute(
      AccessibleAttribute attribute, Object... parameters) {
    return switch (attribute) {
      case ROW_COUNT -> (int) Math.min(Integer.MAX_VALUE, model.rowCount());
      case COLUMN_COUNT -> model.columns().size();
      case FOCUS_ITEM -> current;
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
    double edge = gutter() - across.getValue();
    int column = -1;
    while (x >= gutter() && x >= edge && column < model.columns().size() - 1) {
      edge += model.layout().width(model.columns().get(++column));
    }
    return column;
  }

  int firstColumnInView() {
    return columnAt(gutter());
  }

  void scrollAcross(double pixels) {
    across.setValue(Math.max(0, Math.min(across.getMax(), across.getValue() + pixels)));
  }

  void revealColumn(int column) {
    double left = widthOf(model.columns().subList(0, column));
    double right = left + model.layout().width(model.columns().get(column));
    scrollAcross(
        Math.min(left, Math.max(across.getValue(), right - bodyWidth())) - across.getValue());
  }

  @Override
  protected void layoutChildren() {
    layingOut = true;
    double bodyHeight = Math.max(0, getHeight() - HEADER_HEIGHT);
    model.setRowsInView((int) ((bodyHeight - BAR) / ROW_HEIGHT));
    fit(down, (double) model.lastTopRow(), model.rowsInView(), (double) model.topRow(), bodyHeight);
    double overflow = Math.max(0, widthOf(model.columns()) - bodyWidth());
    fit(across, overflow, bodyWidth(), Math.min(across.getValue(), overflow), bodyWidth());
    down.resizeRelocate(getWidth() - BAR, HEADER_HEIGHT, BAR, bodyHeight);
    across.resizeRelocate(gutter(), getHeight() - BAR, bodyWidth(), BAR);
    headerBand.resizeRelocate(0, 0, getWidth() + 1, HEADER_HEIGHT);

    int rows = (int) Math.ceil(bodyHeight / ROW_HEIGHT);
    if (model.size().isPresent() || model.failure().isPresent()) {
      rows = (int) Math.max(0, Math.min(rows, model.rowCount() - model.topRow()));
    }
    rules.begin(0, HEADER_HEIGHT, getWidth(), bodyHeight);
    layOutNumbers(rows, bodyHeight);
    layOutColumns(rows, bodyHeight);
    rules.end();
    layingOut = false;
    if (outgrown) {
      outgrown = false;
      layoutChildren();
    }
  }

  private void layOutNumbers(int rows, double bodyHeight) {
    double gutter = gutter();
    double right = gutter + widthOf(model.columns()) - Math.rint(across.getValue());
    numbers.begin(0, HEADER_HEIGHT, gutter, bodyHeight);
    for (int line = 0; line < rows; line++) {
      numbers
          .place(0, line * ROW_HEIGHT, gutter - 1, ROW_HEIGHT - 1)
          .setText(Words.number(model.topRow() + line + 1));
      rules.place(0, (line + 1) * ROW_HEIGHT - 1, Math.min(right, getWidth()), 1);
    }
    numbers.end();
    rules.place(gutter - 1, 0, 1, rows * ROW_HEIGHT);
  }

  private void layOutColumns(int rows, double bodyHeight) {
    placeholders.begin(gutter(), HEADER_HEIGHT, bodyWidth() + BAR, bodyHeight);
    headers.begin(gutter(), 0, bodyWidth() + BAR, HEADER_HEIGHT);
    cells.begin(gutter(), HEADER_HEIGHT, bodyWidth() + BAR, bodyHeight);
    Optional<Selection> selection = model.cursor().selection();
    current = null;
    long top = model.topRow();
    double x = -Math.rint(across.getValue());
    model.setColumnsInView(Math.max(0, firstColumnInView()), Math.max(0, columnAt(getWidth())));
    for (int column = 0; column < model.columns().size() && x < bodyWidth() + BAR; column++) {
      Field field = model.columns().get(column);
      double width = model.layout().width(field);
      if (x + width > 0) {
        HeaderCell header = headers.place(x, 0, width, HEADER_HEIGHT);
        header.show(field);
        outgrown |= model.layout().makeRoom(field, header.lettersNeeded());
        for (int line = 0; line < rows; line++) {
          fill(
              cells.place(x, line * ROW_HEIGHT, width - 1, ROW_HEIGHT - 1),
              top + line,
              column,
              selection);
        }
        rules.place(gutter() + x + width - 1, 0, 1, rows * ROW_HEIGHT);
      }
      x += width;
    }
    headers.end();
    cells.end();
    placeholders.end();
  }

  private void fill(Label label, long row, int column, Optional<Selection> selection) {
    DataType type = model.columns().get(column).type();
    Optional<GridViewModel.Cell> cell = model.cell(row, column);
    Object value = cell.map(GridViewModel.Cell::value).orElse(null);
    Optional<DiffCells.Change> change = cell.flatMap(model.diff()::changeOf);
    Optional<GridViewModel.Cell> before = change.map(DiffCells.Change::before);
    label.setText(
        before.map(old -> text(old) + "  →  ").orElse("") + cell.map(this::text).orElse(""));
    label.pseudoClassStateChanged(CHANGED, before.isPresent());
    label.pseudoClassStateChanged(
        ADDED, change.filter(found -> found.kind() == RowChange.Kind.ADDED).isPresent());
    label.pseudoClassStateChanged(
        REMOVED, change.filter(found -> found.kind() == RowChange.Kind.REMOVED).isPresent());
    outgrown |= model.layout().makeRoom(model.columns().get(column), label.getText().length());
    label.setAlignment(type.isNumeric() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
    if (cell.isEmpty()) {
      placeholders.place(
          label.getLayoutX() + 10, label.getLayoutY() + 9, label.getWidth() - 33, 10);
    }
    label.pseudoClassStateChanged(NULL, cell.isPresent() && value == null && before.isEmpty());
    label.pseudoClassStateChanged(
        SELECTED, selection.filter(range -> range.contains(row, column)).isPresent());
    boolean isCurrent =
        selection.filter(range -> range.row() == row && range.column() == column).isPresent();
    label.pseudoClassStateChanged(CURRENT, isCurrent);
    announce(
        label,
        isCurrent
            ? Texts.of(
                "grid.cellName",
                model.columns().get(column).name(),
                Words.number(row + 1),
                label.getText())
            : null);
  }

  /** Tells a screen reader where the cursor is. Any other cell is read as its text. */
  private void announce(Label cell, @Nullable String place) {
    current = place == null ? current : cell;
    if (!Objects.equals(place, cell.getAccessibleText())) {
      cell.setAccessibleText(place);
      notifyAccessibleAttributeChanged(AccessibleAttribute.FOCUS_ITEM);
    }
  }

  private String text(GridViewModel.Cell cell) {
    return cell.value() == null
        ? "null"
        : ValueText.cell(cell.column().type(), cell.value(), model.context().zone());
  }

  private static Region shape(String style) {
    Region shape = new Region();
    shape.getStyleClass().add(style);
    return shape;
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
    return 24 + 8 * Math.max(6, Words.number(model.topRow() + model.rowsInView() + 1).length());
  }

  private double bodyWidth() {
    return Math.max(0, getWidth() - gutter() - BAR);
  }

  private double widthOf(List<Field> columns) {
    return columns.stream().mapToDouble(model.layout()::width).sum();
  }
}
