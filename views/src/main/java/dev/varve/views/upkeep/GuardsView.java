package dev.varve.views.upkeep;

import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** The dialog for a table's guard tags. */
public final class GuardsView extends VBox {
  private final GuardsViewModel model;
  @FXML private VBox lines;
  @FXML private Button release;
  @FXML private Button secure;

  public GuardsView(GuardsViewModel model) {
    this.model = model;
    Views.load(this);
    model
        .lines()
        .subscribe(
            texts -> lines.getChildren().setAll(texts.stream().map(Views::paragraph).toList()));
    release.disableProperty().bind(model.releaseBlocked());
    secure.disableProperty().bind(model.secureBlocked());
  }

  @FXML
  void release() {
    model.release();
  }

  @FXML
  void secure() {
    model.secure();
  }

  @FXML
  void close() {
    model.close();
  }
}
