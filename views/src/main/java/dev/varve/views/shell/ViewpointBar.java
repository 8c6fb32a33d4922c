package dev.varve.views.shell;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.views.common.Texts;
import dev.varve.views.common.TimeForm;
import dev.varve.views.common.Views;
import java.time.Instant;
import javafx.css.PseudoClass;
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
    this.form = new TimeForm(Texts.of("viewpoint.freeze"), model::freeze);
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
    branch.textProperty().bind(model.viewpoint().map(Viewpoint::branch));
    branch.setOnShowing(
        event ->
            branch
                .getItems()
                .setAll(
                    model.branches().stream()
                        .map(name -> Views.menuItem(name, () -> model.useBranch(name)))
                        .toList()));
    model
        .viewpoint()
        .addListener(
            (property, was, is) -> {
              asOf.pseudoClassStateChanged(
                  PseudoClass.getPseudoClass("in-force"), is.asOf() != null);
              branch.pseudoClassStateChanged(
                  PseudoClass.getPseudoClass("in-force"), !is.branch().equals(Ref.MAIN));
            });
  }

  @FXML
  void askForTime() {
    form.ask(
        Texts.of("viewpoint.ask", model.zone()),
        requireNonNullElse(model.viewpoint().getValue().asOf(), Instant.now()),
        model.zone(),
        asOf);
  }
}
