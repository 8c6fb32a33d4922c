package dev.varve.views.grid;

import dev.varve.model.Words;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.text.Bidi;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/** The whole value of the current cell. */
final class InspectorView extends VBox {
  /** A text area grows slow beyond this. Copy gives all of the value. */
  private static final int MOST_CHARACTERS = 50_000;

  private final GridViewModel model;
  private String whole = "";

  @FXML private Label title;
  @FXML private Label type;
  @FXML private TextArea text;

  InspectorView(GridViewModel model) {
    this.model = model;
    Views.load(this);
    Views.show(this, false);
    model.changed().listen(this::refresh);
  }

  void open() {
    Views.show(this, true);
    refresh();
  }

  @FXML
  void close() {
    Views.show(this, false);
  }

  @FXML
  void copy() {
    model.context().host().copy(whole);
  }

  private void refresh() {
    if (!isVisible()) {
      return;
    }
    Optional<GridViewModel.Cell> cell = model.cursor().focusedCell();
    title.setText(cell.map(found -> found.column().name()).orElse(Texts.of("grid.noCell")));
    type.setText(
        cell.map(
                found ->
                    found.column().type().shortName() + (found.value() == null ? " · null" : ""))
            .orElse(""));
    String value =
        cell.map(
                found ->
                    found.value() == null
                        ? ""
                        : ValueText.expanded(
                            found.column().type(), found.value(), model.context().zone()))
            .orElse("");
    Optional<GridViewModel.Cell> before =
        cell.flatMap(model.diff()::changeOf).map(DiffCells.Change::before);
    if (before.isPresent()) {
      Object old = before.get().value();
      value =
          (old == null
                  ? "null"
                  : ValueText.expanded(before.get().column().type(), old, model.context().zone()))
              + "\n→\n"
              + value;
    }
    if (!value.equals(whole)) {
      whole = value;
      // JavaFX wraps right-to-left text too late, and cuts words off.
      text.setWrapText(!Bidi.requiresBidi(value.toCharArray(), 0, value.length()));
      text.setText(
          value.length() <= MOST_CHARACTERS
              ? value
              : value.substring(0, MOST_CHARACTERS)
                  + "\n"
                  + Texts.of("grid.cut", Words.number(value.length() - MOST_CHARACTERS)));
    }
  }
}
