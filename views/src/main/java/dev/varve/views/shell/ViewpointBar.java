package dev.varve.views.shell;

import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Bind;
import dev.varve.views.common.Texts;
import dev.varve.views.common.TimeForm;
import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;

/** "All tables as of" and "Default branch". */
final class ViewpointBar extends HBox {
  private final ViewpointViewModel model;
  private final TimeForm form;

  @FXML private Button asOf;
  @FXML private MenuButton branch;

  ViewpointBar(ViewpointViewModel model) {
    this.model = model;
    this.form = new TimeForm(Texts.of("viewpoint.freeze"));
    Views.load(this);
    Hyperlink unfreeze = new Hyperlink(Texts.of("viewpoint.unfreeze"));
    unfreeze.setId("unfreeze");
    unfreeze.setOnAction(
        event -> {
          model.freeze("");
          form.close();
        });
    form.getChildren().add(unfreeze);
    asOf.textProperty().bind(model.timeText());
    branch.textProperty().bind(model.branch());
    ActionMenus.fill(branch, model::branches);
    Bind.state(asOf, "in-force", model.isFrozen());
    Bind.state(branch, "in-force", model.isOffMain());
  }

  @FXML
  void askForTime() {
    form.ask(model.timeQuestion(), asOf);
  }
}
