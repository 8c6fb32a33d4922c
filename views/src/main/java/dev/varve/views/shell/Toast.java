package dev.varve.views.shell;

import dev.varve.views.common.Context;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The latest notice. Good news fades; an error stays until it is closed. */
final class Toast extends HBox {
  private static final PseudoClass ERROR = PseudoClass.getPseudoClass("error");

  Toast(Context context) {
    ObjectProperty<Context.@Nullable Notice> notice = context.notice();
    Hyperlink details =
        Views.copyDetails(
            context, () -> Optional.ofNullable(notice.get()).map(Context.Notice::failure));
    Label text = Views.paragraph("");
    text.setId("notice");
    Button close = new Button("", new FontIcon(Feather.X));
    close.getStyleClass().addAll("flat", "quiet");
    close.setAccessibleText(Texts.of("common.close"));
    close.setOnAction(event -> notice.set(null));
    PauseTransition stay = new PauseTransition(Duration.seconds(6));
    stay.setOnFinished(event -> notice.set(null));
    notice.addListener(
        (property, was, shown) -> {
          stay.stop();
          if (shown != null) {
            text.setText(shown.text());
            Views.show(details, shown.isError());
            pseudoClassStateChanged(ERROR, shown.isError());
            if (!shown.stays()) {
              stay.playFromStart();
            }
          }
        });
    text.setMaxWidth(720);
    getStyleClass().add("toast");
    getChildren().addAll(text, details, close);
    visibleProperty().bind(notice.isNotNull());
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    StackPane.setAlignment(this, Pos.BOTTOM_CENTER);
    StackPane.setMargin(this, new Insets(44));
  }
}
