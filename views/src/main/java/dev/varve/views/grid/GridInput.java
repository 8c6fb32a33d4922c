package dev.varve.views.grid;

import dev.varve.model.types.Field;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** What the mouse and the keys do in a viewport. */
final class GridInput {
  private static final int WIDTH_STEP = 24;

  private final Viewport viewport;
  private final GridViewModel model;
  private final GridActions actions;
  private final Runnable inspect;
  private boolean selecting;
  private double scrollRemainder;

  GridInput(Viewport viewport, GridViewModel model, GridActions actions, Runnable inspect) {
    this.viewport = viewport;
    this.model = model;
    this.actions = actions;
    this.inspect = inspect;
  }

  void install() {
    viewport.setOnMousePressed(this::press);
    viewport.setOnMouseDragged(this::drag);
    viewport.setOnKeyPressed(this::key);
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
      inspect.run();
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
      case ENTER, SPACE -> inspect.run();
      default -> {
        if (far && event.getCode() == KeyCode.A) {
          model.cursor().selectAll();
        } else if (far && event.getCode() == KeyCode.C) {
          actions.copy(extend);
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
    boolean sorts = event.getCode() == KeyCode.S && !event.isShortcutDown() && !event.isAltDown();
    if (sorts) {
      int index = model.columns().indexOf(column);
      model.query().cycleSort(column, event.isShiftDown());
      model.cursor().keepIn(index);
    }
    return sorts;
  }

  private void select(long row, int column, boolean extend) {
    model.cursor().select(row, column, extend);
    model.cursor().selection().ifPresent(cells -> viewport.revealColumn(cells.column()));
  }
}
