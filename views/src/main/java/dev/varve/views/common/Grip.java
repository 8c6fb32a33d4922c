package dev.varve.views.common;

import java.util.function.Function;
import javafx.geometry.Orientation;
import javafx.scene.Cursor;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** The edge by which a pane is resized. A double click folds it. */
public final class Grip extends Region {
  private static final double THICKNESS = 5;

  private double offset;

  /**
   * @param along the direction in which the pane grows
   */
  public Grip(PaneViewModel pane, Orientation along) {
    boolean across = along == Orientation.HORIZONTAL;
    Function<MouseEvent, Double> place = event -> across ? event.getSceneX() : event.getSceneY();
    getStyleClass().add("grip");
    setCursor(across ? Cursor.H_RESIZE : Cursor.V_RESIZE);
    setMinSize(THICKNESS, THICKNESS);
    setOnMousePressed(
        event ->
            offset =
                place.apply(event) - (pane.folded().getValue() ? 0 : pane.pixels().getValue()));
    setOnMouseDragged(event -> pane.resize(place.apply(event) - offset));
    setOnMouseClicked(
        event -> {
          if (event.getClickCount() == 2) {
            pane.toggle();
          }
        });
  }
}
