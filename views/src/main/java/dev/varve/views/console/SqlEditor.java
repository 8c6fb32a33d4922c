package dev.varve.views.console;

import dev.varve.views.common.Bind;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** The SQL text, coloured, with its mistake marked and completions offered as one types. */
final class SqlEditor extends StackPane {
  private static final int CHOICE_HEIGHT = 24;
  private static final int MOST_CHOICES_IN_VIEW = 7;
  private final ScriptViewModel model;
  private final CompletionsViewModel completions;
  private final Region page;
  private final CodeArea area = new CodeArea();
  private final ListView<String> choices = new ListView<>();

  /**
   * @param page on which the list of completions floats
   */
  SqlEditor(ScriptViewModel model, Region page) {
    this.completions = model.completions();
    this.model = model;
    this.page = page;
    getChildren().add(new VirtualizedScrollPane<>(area));
    setMinHeight(60);
    area.setId("sql");
    area.setAccessibleText(Texts.of("table.sql"));
    area.textProperty().addListener((property, was, is) -> model.text().set(is));
    area.plainTextChanges()
        .subscribe(
            change ->
                completions.edited(area.getText(), change.getInserted(), change.getInsertionEnd()));
    area.caretPositionProperty().addListener((property, was, is) -> completions.caretMoved(is));
    area.focusedProperty().addListener((property, was, is) -> completions.dismiss());
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
    setUpChoices();
    model.text().subscribe(this::take);
    Bind.follow(this, model.run().error(), error -> colour());
    Bind.follow(this, completions.offer(), this::show);
  }

  Node choices() {
    return choices;
  }

  @Override
  public void requestFocus() {
    area.requestFocus();
  }

  void runSelection() {
    model.run(area.getSelection().getStart(), area.getSelection().getEnd());
  }

  private void setUpChoices() {
    choices.setId("completions");
    choices.setManaged(false);
    choices.setVisible(false);
    choices.setFocusTraversable(false);
    choices.setFixedCellSize(CHOICE_HEIGHT);
    choices.setCellFactory(Views.cells(Label::new));
    // Before the list can take the focus from the text.
    choices.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        event -> {
          Stream.iterate(
                  event.getPickResult().getIntersectedNode(), Objects::nonNull, Node::getParent)
              .filter(ListCell.class::isInstance)
              .findFirst()
              .map(cell -> ((ListCell<?>) cell).getItem())
              .ifPresent(choice -> accept(choice.toString()));
          event.consume();
        });
  }

  private void take(String text) {
    if (!area.getText().equals(text)) {
      area.replaceText(text);
      if (model.isUntouched()) {
        // So that typing replaces a suggestion.
        area.selectAll();
      }
    }
    colour();
  }

  private void colour() {
    if (area.getLength() > 0 && area.getText().equals(model.text().get())) {
      StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
      model.colours().forEach(stretch -> spans.add(stretch.styles(), stretch.length()));
      area.setStyleSpans(0, spans.create());
    }
  }

  private void key(KeyEvent event) {
    MultipleSelectionModel<String> selection = choices.getSelectionModel();
    if (event.getCode() == KeyCode.SPACE && event.isControlDown()) {
      completions.ask(area.getText(), area.getCaretPosition());
    } else if (!choices.isVisible()) {
      return;
    } else if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP) {
      selection.select(
          Math.floorMod(
              selection.getSelectedIndex() + (event.getCode() == KeyCode.DOWN ? 1 : -1),
              choices.getItems().size()));
      choices.scrollTo(Math.max(0, selection.getSelectedIndex() - MOST_CHOICES_IN_VIEW / 2));
    } else if (event.getCode() == KeyCode.TAB
        || (event.getCode() == KeyCode.ENTER && !selection.isEmpty())) {
      // Enter is a new line, unless the user has gone into the list.
      accept(choices.getItems().get(Math.max(0, selection.getSelectedIndex())));
    } else if (event.getCode() == KeyCode.ESCAPE) {
      completions.dismiss();
    } else {
      return;
    }
    event.consume();
  }

  private void show(CompletionsViewModel.Offer offer) {
    choices.getItems().setAll(offer.choices());
    choices.getSelectionModel().clearSelection();
    Optional<Bounds> caret =
        offer.choices().isEmpty()
            ? Optional.empty()
            : area.getCaretBounds().map(page::screenToLocal);
    choices.setVisible(caret.isPresent());
    caret.ifPresent(
        at ->
            choices.resizeRelocate(
                Math.min(at.getMinX(), page.getWidth() - 280),
                at.getMaxY() + 2,
                260,
                Math.min(MOST_CHOICES_IN_VIEW, offer.choices().size()) * CHOICE_HEIGHT + 4));
  }

  private void accept(String choice) {
    CompletionsViewModel.Offer offer = completions.offer().getValue();
    area.replaceText(offer.start(), offer.caret(), choice);
    completions.dismiss();
  }
}
