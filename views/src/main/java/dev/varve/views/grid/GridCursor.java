package dev.varve.views.grid;

import static dev.varve.views.common.Derived.derive;

import dev.varve.model.types.Field;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The current cell of a grid, and the selection that ends in it. */
public final class GridCursor {
  /** Stands for the last row, however many there are or turn out to be. */
  private static final long LAST_ROW = Long.MAX_VALUE;

  private final GridViewModel grid;
  private final ObjectProperty<@Nullable Selection> selection = new SimpleObjectProperty<>();

  GridCursor(GridViewModel grid) {
    this.grid = grid;
  }

  public ObservableValue<Optional<Selection>> selectionProperty() {
    return derive(this::selection, selection, grid.content());
  }

  public Optional<Selection> selection() {
    return Optional.ofNullable(selection.get())
        .map(
            cells ->
                cells.anchorRow() == LAST_ROW
                    ? new Selection(
                        Math.max(0, grid.rowCount() - 1),
                        cells.anchorColumn(),
                        cells.row(),
                        cells.column())
                    : cells)
        .filter(
            cells ->
                cells.lastColumn() < grid.columns().size() && cells.firstRow() < grid.rowCount());
  }

  public Optional<GridViewModel.Cell> focusedCell() {
    return selection().flatMap(cells -> grid.cell(cells.row(), cells.column()));
  }

  /** Selects the cell, or with {@code extend} all up to it, and brings its row into view. */
  public void select(long row, int column, boolean extend) {
    if (hasNoCells()) {
      return;
    }
    long toRow = Math.max(0, Math.min(row, grid.rowCount() - 1));
    int toColumn = Math.max(0, Math.min(column, grid.columns().size() - 1));
    selection.set(
        selection()
            .filter(cells -> extend)
            .map(cells -> cells.extendedTo(toRow, toColumn))
            .orElse(Selection.of(toRow, toColumn)));
    grid.scrollTo(Math.max(Math.min(grid.topRow(), toRow), toRow - grid.rowsInView() + 1));
  }

  public void selectAll() {
    selection.set(hasNoCells() ? null : new Selection(LAST_ROW, grid.columns().size() - 1, 0, 0));
  }

  public void selectColumn(Field column) {
    int index = grid.columns().indexOf(column);
    selection.set(hasNoCells() ? null : new Selection(LAST_ROW, index, 0, index));
  }

  /** Goes to the first row, also if the rows are still on their way. */
  void keepIn(int column) {
    selection.set(Selection.of(0, column));
  }

  void clear() {
    selection.set(null);
  }

  private boolean hasNoCells() {
    return grid.rowCount() == 0 || grid.columns().isEmpty();
  }
}
