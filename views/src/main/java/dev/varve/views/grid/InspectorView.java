package dev.varve.views.grid;

import static java.util.stream.Collectors.joining;

import dev.varve.views.common.Bind;
import dev.varve.views.common.Views;
import java.text.Bidi;
import java.text.BreakIterator;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.geometry.NodeOrientation;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** The whole value of the current cell. */
final class InspectorView extends VBox {
  private static final double TEXT_WIDTH = 260;

  private final InspectorViewModel model;
  @FXML private Label title;
  @FXML private Label type;
  @FXML private TextArea text;

  InspectorView(InspectorViewModel model) {
    this.model = model;
    Views.load(this);

    ObservableValue<InspectorViewModel.Inspected> inspected = model.inspected();
    title.textProperty().bind(inspected.map(InspectorViewModel.Inspected::title));
    type.textProperty().bind(inspected.map(InspectorViewModel.Inspected::type));
    Bind.follow(this, inspected.map(InspectorViewModel.Inspected::text), this::show);
  }

  @FXML
  void close() {
    model.open().set(false);
  }

  @FXML
  void copy() {
    model.copy();
  }

  /** JavaFX wraps right-to-left text too late and cuts words off, so such lines are broken here. */
  private void show(String value) {
    boolean mixed = Bidi.requiresBidi(value.toCharArray(), 0, value.length());
    boolean fromRight =
        mixed && !new Bidi(value, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).baseIsLeftToRight();
    text.setNodeOrientation(fromRight ? NodeOrientation.RIGHT_TO_LEFT : NodeOrientation.INHERIT);
    text.setWrapText(!mixed);
    text.setText(mixed ? value.lines().map(this::wrapped).collect(joining("\n")) : value);
  }

  private String wrapped(String paragraph) {
    BreakIterator breaks = BreakIterator.getLineInstance(Locale.ROOT);
    breaks.setText(paragraph);
    Text probe = new Text();
    probe.setFont(Font.font("Monospaced", 12));
    StringBuilder lines = new StringBuilder();
    double used = 0;
    for (int start = 0, end = breaks.next();
        end != BreakIterator.DONE;
        start = end, end = breaks.next()) {
      probe.setText(paragraph.substring(start, end));
      double width = probe.getLayoutBounds().getWidth();
      if (used > 0 && used + width > TEXT_WIDTH) {
        lines.append('\n');
        used = 0;
      }
      lines.append(probe.getText());
      used += width;
    }
    return lines.toString();
  }
}
