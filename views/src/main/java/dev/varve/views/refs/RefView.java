package dev.varve.views.refs;

import dev.varve.model.api.write.Check;
import dev.varve.views.commit.CheckLines;
import dev.varve.views.common.Views;
import java.util.List;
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
  @FXML private Button confirm;

  public RefView(RefViewModel model) {
    this.model = model;
    Views.load(this);
    title.setText(model.title());
    name.textProperty().bindBidirectional(model.name());
    Views.show(name, !model.deletes());
    confirm.setText(model.action());
    confirm.getStyleClass().add(model.deletes() ? "danger" : "accent");
    model.changed().listen(this::refresh);
    refresh();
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
    model.confirm();
  }

  @FXML
  void close() {
    model.close();
  }

  private void refresh() {
    List<Check> refusals = List.copyOf(Check.refusals(model.checks()));
    lines
        .getChildren()
        .setAll(
            (refusals.isEmpty() ? model.checks() : refusals).stream().map(CheckLines::of).toList());
    lines.getChildren().addAll(CheckLines.boxes(model.consents()));
    confirm.setDisable(!model.canConfirm());
  }
}
