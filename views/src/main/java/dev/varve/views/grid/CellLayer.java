package dev.varve.views.grid;

import static java.util.stream.Collectors.toMap;

import dev.varve.model.types.Field;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The headers, cells and rules of a run of columns, clipped to one part of a viewport. */
final class CellLayer {
  private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");
  private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
  private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");
  private static final Map<CellTexts.Mark, PseudoClass> MARKS =
      Stream.of(
              CellTexts.Mark.ADDED,
              CellTexts.Mark.REMOVED,
              CellTexts.Mark.CHANGED,
              CellTexts.Mark.FOUND)
          .collect(
              toMap(
                  mark -> mark,
                  mark -> PseudoClass.getPseudoClass(mark.name().toLowerCase(Locale.ROOT))));

  private final GridViewModel model;
  private final CellTexts texts;
  private final NodePool<HeaderCell> headers;
  private final NodePool<Label> cells = new NodePool<>(() -> CellSkin.newCell("grid-cell"));
  private final NodePool<Region> placeholders = NodePool.ofShapes("grid-placeholder");
  private final NodePool<Region> rules = NodePool.ofShapes("grid-rule");
  private @Nullable Label current;

  CellLayer(GridViewModel model, GridHost host) {
    this.model = model;
    this.texts = new CellTexts(model);
    this.headers = new NodePool<>(() -> new HeaderCell(model, host));
  }

  List<Node> nodes() {
    return List.of(headers, rules, placeholders, cells);
  }

  /** The cell that the cursor is on, if it is here. */
  Optional<Label> current() {
    return Optional.ofNullable(current);
  }

  /**
   * @param area of the headers and cells, in the viewport
   * @param origin where the area begins among the places
   * @return whether a column has grown to fit a text
   */
  boolean layOut(
      Rectangle2D area, ColumnPlaces places, double origin, int first, int last, int rows) {
    headers.begin(area.getMinX(), 0, area.getWidth(), Viewport.HEADER_HEIGHT);
    Stream.of(cells, placeholders, rules)
        .forEach(
            pool ->
                pool.begin(
                    area.getMinX(), Viewport.HEADER_HEIGHT, area.getWidth(), area.getHeight()));
    Optional<Selection> selection = model.cursor().selection();
    boolean grown = false;
    current = null;
    for (int column = first; column <= last; column++) {
      Field field = model.columns().get(column);
      double x = places.left(column) - origin;
      double width = places.width(column);
      CellTexts.Header header = texts.header(field, column >= places.frozen());
      HeaderCell top = headers.place(x, 0, width, Viewport.HEADER_HEIGHT);
      top.show(field, header);
      int letters = top.lettersNeeded();
      for (int line = 0; line < rows; line++) {
        Label cell = cells.place(x, line * Viewport.ROW_HEIGHT, width - 1, Viewport.ROW_HEIGHT - 1);
        cell.setAlignment(header.numeric() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
        fill(cell, model.topRow() + line, column, selection);
        letters = Math.max(letters, cell.getText().length());
      }
      grown |= model.layout().makeRoom(field, letters);
      rules.place(x + width - 1, 0, 1, rows * Viewport.ROW_HEIGHT);
    }
    Stream.of(headers, cells, placeholders, rules).forEach(NodePool::end);
    return grown;
  }

  private void fill(Label label, long row, int column, Optional<Selection> selection) {
    CellTexts.Shown shown = texts.cell(row, column);
    label.setText(shown.text());
    MARKS.forEach((mark, style) -> label.pseudoClassStateChanged(style, shown.mark() == mark));
    if (shown.mark() == CellTexts.Mark.LOADING) {
      placeholders.place(
          label.getLayoutX() + 10, label.getLayoutY() + 8, label.getWidth() - 33, 10);
    }
    label.pseudoClassStateChanged(NULL, shown.isNull());
    label.pseudoClassStateChanged(
        SELECTED, selection.filter(range -> range.contains(row, column)).isPresent());
    boolean isCurrent =
        selection.filter(range -> range.row() == row && range.column() == column).isPresent();
    label.pseudoClassStateChanged(CURRENT, isCurrent);
    label.setAccessibleText(isCurrent ? texts.place(row, column) : null);
    current = isCurrent ? label : current;
  }
}
