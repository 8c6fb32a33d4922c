package dev.varve.views.compare;

import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Bind;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Views;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;

/** The line above a row diff: its tally or its progress, and the key. */
public final class RowDiffBar extends HBox {
  @FXML private Label status;
  @FXML private Hyperlink start;
  @FXML private Hyperlink suggestion;
  @FXML private MenuButton key;

  public RowDiffBar(RowDiffViewModel model, ObservableValue<String> text) {
    Views.load(this);
    getChildren().add(2, new JobProgress(model.job(), model.job()::cancel));
    Bind.text(status, text);
    Bind.tooltip(status);
    Bind.offer(start, model.start());
    Bind.offer(suggestion, model.suggestion());
    key.textProperty().bind(model.keyText());
    ActionMenus.fill(key, model::keyChoices);
  }
}
