package dev.varve.views.refs;

import dev.varve.views.commit.CheckLineView;
import dev.varve.views.common.Bind;
import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The dialog for a branch or a tag. */
public final class RefView extends VBox {
  private final RefViewModel model;
  @FXML private Label title;
  @FXML private TextField name;
  @FXML private VBox lines;
  @FXML private VBox consents;
  @FXML private Button confirm;

  public RefView(RefViewModel model) {
    this.model = model;
    Views.load(this);
    title.setText(model.title());
    name.textProperty().bindBidirectional(model.name());
    Views.show(name, !model.deletes());
    Bind.command(confirm, model.confirm());
    confirm.getStyleClass().add(model.deletes() ? "danger" : "accent");
    Bind.children(lines, model.lines(), CheckLineView::new);
    Bind.children(consents, model.consents().choices(), Views::control);
  }

  @Override
  public void requestFocus() {
    if (model.deletes()) {
      super.requestFocus();
    } else {
      name.requestFocus();
    }
  }

  @FXML
  void confirm() {
    model.confirm().run();
  }

  @FXML
  void close() {
    model.close();
  }
}
