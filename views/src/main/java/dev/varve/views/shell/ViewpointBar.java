package dev.varve.views.shell;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.table.Ref;
import dev.varve.model.table.Viewpoint;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.time.Instant;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;

/** "All tables as of" and "Default branch". */
final class ViewpointBar extends HBox {
  private final ViewpointViewModel model;
  private @Nullable Popup popup;

  @FXML private Button asOf;
  @FXML private MenuButton branch;
  @FXML private VBox form;
  @FXML private Label title;
  @FXML private TextField time;
  @FXML private Label error;

  ViewpointBar(ViewpointViewModel model) {
    this.model = model;
    Views.load(this);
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
    title.setText(Texts.of("viewpoint.ask", model.zone()));
    time.setText(
        Times.editable(
            requireNonNullElse(model.viewpoint().getValue().asOf(), Instant.now()), model.zone()));
    Views.showText(error, null);
    popup = Views.popUp(form, asOf);
    time.requestFocus();
    time.selectAll();
  }

  @FXML
  void freeze() {
    try {
      model.freeze(time.getText());
      requireNonNull(popup).hide();
    } catch (VarveException e) {
      Views.showText(error, e.getMessage());
    }
  }

  @FXML
  void unfreeze() {
    time.clear();
    freeze();
  }
}
