package dev.varve.views.upkeep;

import dev.varve.views.common.Bind;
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
    Bind.children(lines, model.lines(), Views::paragraph);
    Bind.command(release, model.release());
    Bind.command(secure, model.secure());
  }

  @FXML
  void close() {
    model.close();
  }
}
