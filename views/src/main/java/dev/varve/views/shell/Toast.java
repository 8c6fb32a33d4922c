package dev.varve.views.shell;

import dev.varve.views.common.Bind;
import dev.varve.views.common.Context;
import dev.varve.views.common.Notice;
import dev.varve.views.common.Views;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** The latest notice. Good news fades; an error stays until it is closed. */
final class Toast extends HBox {
  Toast(Context context) {
    ObjectProperty<@Nullable Notice> notice = context.notice();
    Hyperlink details = new Hyperlink();
    details.setMinWidth(USE_PREF_SIZE);
    Bind.offer(
        details,
        notice.map(shown -> Optional.ofNullable(shown.copyDetails())).orElse(Optional.empty()));
    Label text = Views.paragraph("");
    text.setId("notice");
    text.textProperty().bind(notice.map(Notice::text));
    Bind.state(this, "error", notice.map(Notice::isError).orElse(false));
    Button close = Views.closeButton(() -> notice.set(null));
    PauseTransition stay = new PauseTransition(Duration.seconds(6));
    stay.setOnFinished(event -> notice.set(null));
    notice.addListener(
        (property, was, shown) -> {
          stay.stop();
          if (shown != null && !shown.stays()) {
            stay.playFromStart();
          }
        });
    text.setMaxWidth(720);
    getStyleClass().add("toast");
    getChildren().addAll(text, details, close);
    visibleProperty().bind(notice.isNotNull());
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    StackPane.setMargin(this, new Insets(8, 44, 44, 44));
  }
}
