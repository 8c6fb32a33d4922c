package dev.varve.views.grid;

import dev.varve.model.types.Field;
import dev.varve.views.common.ActionMenus;
import java.util.Optional;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** What the mouse and the keys do in a viewport. */
final class GridInput {
  private static final int WIDTH_STEP = 24;

  private final Viewport viewport;
  private final GridViewModel model;
  private final GridHost host;
  private boolean selecting;
  private double scrollRemainder;

  GridInput(Viewport viewport, GridViewModel model, GridHost host) {
    this.viewport = viewport;
    this.model = model;
    this.host = host;
  }

  void install() {
    viewport.setOnMousePressed(this::press);
    viewport.setOnMouseDragged(this::drag);
    viewport.setOnKeyPressed(this::key);
    viewport.setOnContextMenuRequested(
        event ->
            cellUnder(event)
                .ifPresent(
                    cell -> {
                      ActionMenus.popUp(
                          host.forCell(cell), viewport, event.getScreenX(), event.getScreenY());
                      event.consume();
                    }));
    // Focus that arrives by the keyboard must show.
    viewport
        .focusedProperty()
        .addListener(
            (property, was, focused) -> {
              if (focused && model.cursor().selection().isEmpty()) {
                model
                    .cursor()
                    .select(model.topRow(), Math.max(0, viewport.firstColumnInView()), false);
              }
            });
    viewport.addEventFilter(ScrollEvent.SCROLL, this::scroll);
  }

  private Optional<GridViewModel.Cell> cellUnder(ContextMenuEvent event) {
    int column = viewport.columnAt(event.getX());
    if (event.isKeyboardTrigger() || column < 0) {
      return model.cursor().focusedCell();
    }
    return viewport.isOnRows(event.getX(), event.getY())
        ? model.cell(viewport.rowAt(event.getY()), column)
        : Optional.empty();
  }

  private void press(MouseEvent event) {
    selecting = viewport.isOnRows(event.getX(), event.getY());
    if (!selecting) {
      return;
    }
    viewport.requestFocus();
    long row = viewport.rowAt(event.getY());
    int column = viewport.columnAt(event.getX());
    if (!event.isPrimaryButtonDown()
        && model.cursor().selection().filter(cells -> cells.contains(row, column)).isPresent()) {
      return;
    }
    if (column < 0 && !event.isShiftDown()) {
      model.cursor().select(row, Integer.MAX_VALUE, false);
    }
    model.cursor().select(row, column, event.isShiftDown() || column < 0);
    if (event.getClickCount() == 2 && event.isPrimaryButtonDown()) {
      host.openCell();
    }
  }

  private void drag(MouseEvent event) {
    if (selecting && event.isPrimaryButtonDown()) {
      select(viewport.rowAt(event.getY()), viewport.columnAt(event.getX()), true);
    }
  }

  private void scroll(ScrollEvent event) {
    viewport.scrollAcross(-event.getDeltaX());
    scrollRemainder -= 2 * event.getDeltaY() / Viewport.ROW_HEIGHT;
    long rows = (long) scrollRemainder;
    scrollRemainder -= (double) rows;
    model.scrollTo(model.topRow() + rows);
    event.consume();
  }

  private void key(KeyEvent event) {
    if (event.isShortcutDown()
        && (event.getCode() == KeyCode.PAGE_UP || event.getCode() == KeyCode.PAGE_DOWN)) {
      return;
    }
    Selection at = model.cursor().selection().orElse(Selection.of(model.topRow(), 0));
    boolean far = event.isShortcutDown();
    boolean extend = event.isShiftDown();
    int lastColumn = model.columns().size();
    switch (event.getCode()) {
      case UP -> select(far ? 0 : at.row() - 1, at.column(), extend);
      case DOWN -> select(far ? model.rowCount() : at.row() + 1, at.column(), extend);
      case LEFT -> select(at.row(), far ? 0 : at.column() - 1, extend);
      case RIGHT -> select(at.row(), far ? lastColumn : at.column() + 1, extend);
      case PAGE_UP -> select(at.row() - model.rowsInView(), at.column(), extend);
      case PAGE_DOWN -> select(at.row() + model.rowsInView(), at.column(), extend);
      case HOME -> select(far ? 0 : at.row(), 0, extend);
      case END -> select(far ? model.rowCount() : at.row(), lastColumn, extend);
      case ENTER -> host.openCell();
      default -> {
        if (far && event.getCode() == KeyCode.A) {
          model.cursor().selectAll();
        } else if (far && event.getCode() == KeyCode.C) {
          host.copy(extend);
        } else if (at.column() >= lastColumn
            || !columnKey(event, model.columns().get(at.column()))) {
          return;
        }
      }
    }
    event.consume();
  }

  /** What a click on the header and a drag of its edge do. */
  private boolean columnKey(KeyEvent event, Field column) {
    int wider =
        switch (event.getCode()) {
          case PLUS, ADD, EQUALS -> WIDTH_STEP;
          case MINUS, SUBTRACT -> -WIDTH_STEP;
          default -> 0;
        };
    if (event.isShortcutDown() && wider != 0) {
      model.layout().resize(column, model.layout().width(column) + wider);
      return true;
    }
    if (event.getCode() == KeyCode.SPACE && event.isControlDown()) {
      model.cursor().selectColumn(column);
      return true;
    }
    if (event.isShortcutDown() || event.isAltDown()) {
      return false;
    }
    switch (event.getCode()) {
      case SPACE -> host.openCell();
      case P -> host.profiler().ifPresent(profile -> profile.accept(column));
      case S -> {
        int index = model.columns().indexOf(column);
        model.query().cycleSort(column, event.isShiftDown());
        model.cursor().keepIn(index);
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void select(long row, int column, boolean extend) {
    model.cursor().select(row, column, extend);
    viewport.revealCursor();
  }
}
