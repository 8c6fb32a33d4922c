package dev.varve.views.grid;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Views;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Cursor;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A column's name and type. A click sorts by it, and its right edge resizes it. */
final class HeaderCell extends VBox {
  private static final PseudoClass NOTED = PseudoClass.getPseudoClass("noted");
  private static final double GRIP = 7;

  private final GridViewModel model;
  private final Label name = Views.label("", "column-name");
  private final Label type = Views.label("", "column-type");
  private final Tooltip tooltip = new Tooltip();
  private @Nullable Field column;
  private @Nullable Field resized;
  private double leftEdge;

  HeaderCell(GridViewModel model, BiConsumer<Field, ContextMenuEvent> menu) {
    this.model = model;
    getStyleClass().add("grid-header");
    getChildren().addAll(name, type);
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(480);
    Tooltip.install(this, tooltip);
    setOnMouseMoved(event -> setCursor(onGrip(event) ? Cursor.H_RESIZE : Cursor.HAND));
    setOnMousePressed(
        event -> {
          resized = onGrip(event) ? column : null;
          leftEdge = event.getSceneX() - getWidth();
        });
    setOnMouseDragged(
        event -> {
          if (resized != null) {
            model.layout().resize(resized, event.getSceneX() - leftEdge);
          }
        });
    setOnMouseClicked(
        event -> {
          if (column != null
              && resized == null
              && event.getButton() == MouseButton.PRIMARY
              && event.isStillSincePress()) {
            model.query().cycleSort(column, event.isShiftDown());
          }
        });
    setOnContextMenuRequested(event -> menu.accept(requireNonNull(column), event));
  }

  /** The type line's length in the cells' larger letters, or the name's if that is longer. */
  int lettersNeeded() {
    return Math.max(name.getText().length() + 1, type.getText().length() * 3 / 4);
  }

  void show(Field shown) {
    column = shown;
    List<SortKey> sort = model.query().sort();
    String arrow =
        IntStream.range(0, sort.size())
            .filter(i -> sort.get(i).fieldId() == shown.id())
            .mapToObj(
                i -> (sort.get(i).descending() ? " ↓" : " ↑") + (sort.size() > 1 ? i + 1 : ""))
            .findFirst()
            .orElse("");
    String note = model.noteOn(shown);
    name.setText(ValueText.oneLine(shown.name()) + arrow);
    type.setText(shown.type().shortName() + (note.isEmpty() ? "" : " · " + note));
    tooltip.setText(
        Stream.of(
                shown.name() + ": " + shown.type().name(),
                note,
                requireNonNullElse(shown.comment(), ""))
            .filter(line -> !line.isEmpty())
            .collect(joining("\n")));
    pseudoClassStateChanged(NOTED, !note.isEmpty());
    setAlignment(shown.type().isNumeric() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
  }

  private boolean onGrip(MouseEvent event) {
    return event.getX() > getWidth() - GRIP;
  }
}
