package dev.varve.views.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/**
 * Nodes that are reused from one layout to the next, so that their number follows the view's size.
 */
final class NodePool<T extends Node> extends Pane {
  private final List<T> nodes = new ArrayList<>();
  private final Supplier<T> factory;
  private final Rectangle clip = new Rectangle();
  private int used;

  NodePool(Supplier<T> factory) {
    this.factory = factory;
    setClip(clip);
    setManaged(false);
  }

  static NodePool<Region> ofShapes(String style) {
    return new NodePool<>(
        () -> {
          Region shape = new Region();
          shape.getStyleClass().add(style);
          return shape;
        });
  }

  void begin(double x, double y, double width, double height) {
    resizeRelocate(x, y, width, height);
    clip.setWidth(width);
    clip.setHeight(height);
    used = 0;
  }

  T place(double x, double y, double width, double height) {
    if (used == nodes.size()) {
      T node = factory.get();
      node.setManaged(false);
      nodes.add(node);
      getChildren().add(node);
      node.applyCss();
    }
    T node = nodes.get(used++);
    node.setVisible(true);
    node.resizeRelocate(x, y, width, height);
    return node;
  }

  void end() {
    nodes.subList(used, nodes.size()).forEach(node -> node.setVisible(false));
  }
}
