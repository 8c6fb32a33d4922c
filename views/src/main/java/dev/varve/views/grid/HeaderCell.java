package dev.varve.views.grid;

import static java.util.Objects.requireNonNull;

import dev.varve.model.types.Field;
import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Icon;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * A column's name and type. A click sorts by it, its icon opens its profile, and its right edge
 * resizes it.
 */
final class HeaderCell extends HBox {
  private static final PseudoClass NOTED = PseudoClass.getPseudoClass("noted");
  private static final double GRIP = 7;

  private final Label name = Views.label("", "column-name");
  private final Label type = Views.label("", "column-type");
  private final VBox lines = new VBox(name, type);
  private final Tooltip tooltip = new Tooltip();
  private @Nullable Field column;
  private @Nullable Field resized;
  private double leftEdge;

  HeaderCell(GridViewModel model, GridHost host) {
    getStyleClass().add("grid-header");
    lines.setMinWidth(0);
    HBox.setHgrow(lines, Priority.ALWAYS);
    getChildren().add(lines);
    host.profiler().ifPresent(profile -> getChildren().add(profileIcon(profile)));
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(480);
    Tooltip.install(lines, tooltip);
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
          if (column != null && isClick(event)) {
            model.query().cycleSort(column, event.isShiftDown());
          }
        });
    setOnContextMenuRequested(
        event -> {
          ActionMenus.popUp(
              host.forHeader(requireNonNull(column)), this, event.getScreenX(), event.getScreenY());
          event.consume();
        });
  }

  /** The type line's length in the cells' larger letters, or the name's if that is longer. */
  int lettersNeeded() {
    return 2 + Math.max(name.getText().length() + 1, type.getText().length() * 3 / 4);
  }

  void show(Field shown, CellTexts.Header header) {
    column = shown;
    name.setText(header.name());
    type.setText(header.type());
    tooltip.setText(header.tooltip());
    pseudoClassStateChanged(NOTED, header.noted());
    lines.setAlignment(header.numeric() ? Pos.CENTER_RIGHT : Pos.CENTER_LEFT);
    // The name stays over its values, so the icon takes the other end.
    if (header.numeric()) {
      lines.toFront();
    } else {
      lines.toBack();
    }
  }

  private Node profileIcon(Consumer<Field> profile) {
    StackPane icon = new StackPane(Icon.PROFILE.node());
    icon.getStyleClass().add("open-profile");
    Tooltip.install(icon, new Tooltip(Texts.of("profile.open")));
    icon.setOnMouseClicked(
        event -> {
          if (column != null && isClick(event)) {
            profile.accept(column);
            event.consume();
          }
        });
    return icon;
  }

  private boolean isClick(MouseEvent event) {
    return resized == null && event.getButton() == MouseButton.PRIMARY && event.isStillSincePress();
  }

  private boolean onGrip(MouseEvent event) {
    return event.getX() > getWidth() - GRIP;
  }
}
