package dev.varve.views.common;

import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;

/** Asks for a time in a small form under a control, and stays until it gets one that will do. */
public final class TimeForm extends VBox {

  private @Nullable Popup popup;

  @FXML private Label title;
  @FXML private TextField time;
  @FXML private Button submit;
  @FXML private Label error;

  public TimeForm(String action) {
    Views.load(this);
    submit.setText(action);
    Bind.shown(error, error.textProperty().isNotEmpty());
  }

  public void ask(TimeQuestion question, Control under) {
    title.setText(question.text());
    time.setAccessibleText(question.text());
    time.setText(question.suggestion());
    error.setText("");
    submit.setOnAction(
        event ->
            question.answer().apply(time.getText()).ifPresentOrElse(error::setText, this::close));
    time.setOnAction(event -> submit.fire());
    popup = Views.popUp(this, under);
    time.requestFocus();
    time.selectAll();
  }

  public void close() {
    Optional.ofNullable(popup).ifPresent(Popup::hide);
  }
}
