package dev.varve.views.chart;

import dev.varve.views.common.Views;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** Draws bars over their axis. Each says its value on hover. */
public final class BarsView extends GridPane {
  /** So that one row among millions shows. */
  private static final double LEAST_HEIGHT = 2;

  public BarsView(Bars chart, double height) {
    getStyleClass().add("bars");
    setVisible(!chart.bars().isEmpty());
    HBox bars = new HBox(1);
    bars.getStyleClass().add("bars-plot");
    chart.bars().forEach(bar -> bars.getChildren().add(column(bar, height)));
    Label top = Views.label(chart.top(), "bars-label");
    top.setMinWidth(36);
    top.setAlignment(Pos.TOP_RIGHT);
    add(top, 0, 0);
    setValignment(top, VPos.TOP);
    add(bars, 1, 0);
    setHgrow(bars, Priority.ALWAYS);
    add(
        new HBox(
            8,
            Views.label(chart.first(), "bars-label"),
            Views.spacer(),
            Views.label(chart.last(), "bars-label")),
        1,
        1);
    setHgap(3);
  }

  private static Node column(Bars.Bar bar, double height) {
    StackPane column = new StackPane();
    column.getStyleClass().add("bars-column");
    column.setAlignment(Pos.BOTTOM_CENTER);
    column.setMinSize(0, height);
    column.setPrefSize(0, height);
    HBox.setHgrow(column, Priority.ALWAYS);
    for (int side = 0; side < bar.heights().size(); side++) {
      double share = bar.heights().get(side);
      Region shape = new Region();
      shape.getStyleClass().add(bar.heights().size() == 1 ? "bar" : side == 0 ? "bar-a" : "bar-b");
      shape.setMaxSize(48, share == 0 ? 0 : Math.max(LEAST_HEIGHT, share * height));
      shape.setVisible(share > 0);
      column.getChildren().add(shape);
    }
    // Made when it is first needed: a list of columns has hundreds of bars in view.
    column.setOnMouseEntered(
        event -> {
          Tooltip.install(column, Views.quickTooltip(bar.text()));
          column.setOnMouseEntered(null);
        });
    column.setAccessibleText(bar.text());
    bar.pick()
        .ifPresent(
            pick -> {
              column.setCursor(Cursor.HAND);
              column.setOnMouseClicked(event -> pick.run());
            });
    return column;
  }
}
