package dev.varve.views.shell;

import dev.varve.views.common.Views;
import dev.varve.views.shell.ChoicePrompt.Choice;
import java.util.List;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.layout.VBox;

/** Asks which of several things to open. Nothing is picked in advance. */
final class ChoiceView extends VBox {
  private final Consumer<List<String>> answer;

  @FXML private Label problem;
  @FXML private Label remedy;
  @FXML private ListView<Choice> choices;
  @FXML private Button open;

  ChoiceView(ChoicePrompt question) {
    this.answer = question.answer();
    Views.load(this);
    problem.setText(question.problem());
    remedy.setText(question.remedy());
    choices.getItems().setAll(question.choices());
    choices.setPrefHeight(choices.getFixedCellSize() * Math.min(7, question.choices().size()) + 4);
    choices.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    choices.setCellFactory(
        Views.cells(
            choice -> {
              VBox entry =
                  new VBox(
                      Views.label(choice.label(), "entry-title"),
                      Views.label(choice.detail(), "entry-detail"));
              entry.setAlignment(Pos.CENTER_LEFT);
              return entry;
            }));
    choices.setOnMouseClicked(
        event -> {
          if (event.getClickCount() == 2) {
            open.fire();
          }
        });
    open.disableProperty().bind(choices.getSelectionModel().selectedItemProperty().isNull());
  }

  @FXML
  void open() {
    answer.accept(
        choices.getSelectionModel().getSelectedItems().stream().map(Choice::address).toList());
  }

  @FXML
  void cancel() {
    answer.accept(List.of());
  }
}
