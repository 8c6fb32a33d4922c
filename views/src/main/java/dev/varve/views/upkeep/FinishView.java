package dev.varve.views.upkeep;

import dev.varve.views.common.Bind;
import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** The dialog that finishes a rollback. */
public final class FinishView extends VBox {
  private final FinishViewModel model;
  @FXML private VBox lines;
  @FXML private Button confirm;

  public FinishView(FinishViewModel model) {
    this.model = model;
    Views.load(this);
    model.lines().forEach(line -> lines.getChildren().add(Views.paragraph(line)));
    Bind.command(confirm, model.confirm());
  }

  @FXML
  void close() {
    model.close();
  }
}
