package dev.varve.views.find;

import dev.varve.views.common.Bind;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The condition, what was found, and the two things to do about it. */
public final class FindBar extends VBox {
  private final FindViewModel model;

  @FXML private HBox question;
  @FXML private TextField condition;
  @FXML private Label verdict;
  @FXML private Button compare;
  @FXML private Button rollBack;

  public FindBar(FindViewModel model) {
    this.model = model;
    Views.load(this);
    question.getChildren().add(2, new JobProgress(model.job(), model::cancel));
    condition.textProperty().bindBidirectional(model.condition());
    Bind.text(verdict, model.verdict());
    Bind.state(verdict, "danger", model.failed());
    Bind.command(compare, model.compareWithBefore());
    Bind.command(rollBack, model.rollBackToBefore());
    setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            model.close();
          }
        });
  }

  @Override
  public void requestFocus() {
    condition.requestFocus();
  }

  @FXML
  void find() {
    model.findTyped();
  }

  @FXML
  void close() {
    model.close();
  }
}
