package dev.varve.views.timeline;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.paint.Paint;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** The theme's colours for the canvas, which CSS cannot reach: each is read off a hidden swatch. */
final class Palette extends Group {
  enum Ink {
    BACKGROUND,
    TEXT,
    MUTED,
    ACCENT,
    CHART,
    APPEND,
    OVERWRITE,
    DELETE,
    BRANCH,
    TAG
  }

  private final Map<Ink, Rectangle> swatches = new EnumMap<>(Ink.class);
  private final Text sample = new Text();

  Palette(Runnable onChange) {
    for (Ink ink : Ink.values()) {
      Rectangle swatch = new Rectangle();
      swatch.getStyleClass().add("ink-" + ink.name().toLowerCase(Locale.ROOT));
      swatch.fillProperty().addListener((property, was, is) -> onChange.run());
      swatches.put(ink, swatch);
    }
    sample.getStyleClass().add("ink-font");
    getChildren().addAll(swatches.values());
    getChildren().add(sample);
    setManaged(false);
    setOpacity(0);
    setMouseTransparent(true);
  }

  Paint of(Ink ink) {
    return requireNonNull(swatches.get(ink)).getFill();
  }

  Font font() {
    return sample.getFont();
  }

  double widthOf(String text) {
    sample.setText(text);
    return sample.getLayoutBounds().getWidth();
  }
}
