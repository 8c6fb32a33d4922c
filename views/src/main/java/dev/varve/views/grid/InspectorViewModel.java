package dev.varve.views.grid;

import static dev.varve.views.common.Derived.derive;

import dev.varve.model.Words;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Texts;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** The whole value of the current cell. */
public final class InspectorViewModel {
  /**
   * @param text as much of the value as a text area can take
   */
  public record Inspected(String title, String type, String text) {}

  /** A text area grows slow beyond this. Copy gives all of the value. */
  private static final int MOST_CHARACTERS = 50_000;

  private final GridViewModel grid;
  private final BooleanProperty open = new SimpleBooleanProperty();

  InspectorViewModel(GridViewModel grid) {
    this.grid = grid;
  }

  public BooleanProperty open() {
    return open;
  }

  public ObservableValue<Inspected> inspected() {
    return derive(
        () ->
            grid.cursor()
                .focusedCell()
                .filter(unused -> open.get())
                .map(this::inspect)
                .orElseGet(() -> new Inspected(Texts.of("grid.noCell"), "", "")),
        open,
        grid.cursor().selectionProperty(),
        grid.context().zoneProperty());
  }

  public void copy() {
    grid.cursor().focusedCell().map(this::whole).ifPresent(grid.context().host()::copy);
  }

  private Inspected inspect(GridViewModel.Cell cell) {
    String whole = whole(cell);
    return new Inspected(
        cell.column().name(),
        cell.column().type().shortName()
            + (cell.value() == null ? " · " + Texts.of("common.null") : ""),
        whole.length() <= MOST_CHARACTERS
            ? whole
            : whole.substring(0, MOST_CHARACTERS)
                + "\n"
                + Texts.of("grid.cut", Words.number(whole.length() - MOST_CHARACTERS)));
  }

  private String whole(GridViewModel.Cell cell) {
    return grid.diff()
            .changeOf(cell)
            .map(DiffCells.Change::before)
            .map(old -> expanded(old).orElse(Texts.of("common.null")) + "\n→\n")
            .orElse("")
        + expanded(cell).orElse("");
  }

  private Optional<String> expanded(GridViewModel.Cell cell) {
    return Optional.ofNullable(cell.value())
        .map(value -> ValueText.expanded(cell.column().type(), value, grid.context().zone()));
  }
}
