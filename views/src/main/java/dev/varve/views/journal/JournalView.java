package dev.varve.views.journal;

import dev.varve.views.common.Views;
import dev.varve.views.grid.RowsView;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The journal's dialog. */
public final class JournalView extends VBox {
  private final JournalViewModel model;
  @FXML private Label subtitle;

  public JournalView(JournalViewModel model) {
    this.model = model;
    Views.load(this);
    subtitle.setText(model.subtitle());
    RowsView grid = new RowsView(model.rows());
    VBox.setVgrow(grid, Priority.ALWAYS);
    getChildren().add(1, grid);
  }

  @FXML
  void close() {
    model.close();
  }
}
