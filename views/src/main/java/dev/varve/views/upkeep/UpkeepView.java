package dev.varve.views.upkeep;

import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The dialog for a chore. */
public final class UpkeepView extends VBox {
  private final UpkeepViewModel model;

  @FXML private Label title;
  @FXML private VBox lines;
  @FXML private Button confirm;

  public UpkeepView(UpkeepViewModel model) {
    this.model = model;
    Views.load(this);
    title.setText(model.title());
    model.lines().forEach(line -> lines.getChildren().add(Views.paragraph(line)));
    confirm.setText(model.action());
    confirm.disableProperty().bind(model.blocked());
  }

  @FXML
  void confirm() {
    model.confirm();
  }

  @FXML
  void close() {
    model.close();
  }
}
