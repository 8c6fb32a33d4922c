package dev.varve.views.commit;

import dev.varve.views.common.Icon;
import dev.varve.views.common.Views;
import java.util.Locale;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** A line of a dialog, with its icon. */
public final class CheckLineView extends HBox {
  public CheckLineView(CheckLine line) {
    super(10);
    Icon icon =
        switch (line.kind()) {
          case PASSED -> Icon.PASSED;
          case WARNED -> Icon.WARNING;
          case REFUSED -> Icon.REFUSED;
          case NOTED -> Icon.NOTE;
          case HIDDEN -> Icon.HIDDEN;
          case TAGGED -> Icon.TAG;
        };
    getChildren().addAll(new StackPane(icon.node()), Views.paragraph(line.text()));
    setFillHeight(false);
    getStyleClass().addAll("check", line.kind().name().toLowerCase(Locale.ROOT));
  }
}
