package dev.varve.views.compare;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.types.Field;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;

/** The line above a row diff: its tally or its progress, and the key. */
public final class RowDiffBar extends HBox {
  private final RowDiffViewModel model;

  @FXML private Label status;
  @FXML private Hyperlink start;
  @FXML private Hyperlink suggestion;
  @FXML private MenuButton key;

  public RowDiffBar(RowDiffViewModel model) {
    this.model = model;
    Views.load(this);
    getChildren().add(2, new JobProgress(model.job(), model::cancel));
    status.setTooltip(new Tooltip());
    status.getTooltip().textProperty().bind(status.textProperty());
    key.setOnShowing(event -> key.getItems().setAll(keyChoices()));
    model.changed().listen(this::refresh);
    refresh();
  }

  @FXML
  void start() {
    model.start();
  }

  @FXML
  void takeSuggestion() {
    model.suggestion().ifPresent(column -> model.matchBy(Set.of(column.id())));
  }

  private void refresh() {
    status.setText(model.status());
    key.setText(model.keyText());
    Views.show(start, model.isWaiting());
    Views.showText(
        suggestion,
        model
            .suggestion()
            .map(column -> Texts.of("compare.suggestion", column.name()))
            .orElse(null));
  }

  private List<MenuItem> keyChoices() {
    List<MenuItem> items =
        new ArrayList<>(
            List.of(
                Views.menuItem(Texts.of("compare.noKey"), () -> model.matchBy(Set.of())),
                new SeparatorMenuItem()));
    for (Field column : model.keyCandidates()) {
      CheckMenuItem item = new CheckMenuItem(column.name());
      item.setMnemonicParsing(false);
      item.setSelected(model.key().contains(column.id()));
      item.setOnAction(
          event ->
              model.matchBy(
                  Stream.concat(model.key().stream(), Stream.of(column.id()))
                      .filter(id -> id != column.id() || item.isSelected())
                      .collect(toSet())));
      items.add(item);
    }
    return items;
  }
}
