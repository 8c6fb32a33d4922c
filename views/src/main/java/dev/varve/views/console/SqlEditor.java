package dev.varve.views.console;

import dev.varve.model.query.sql.Completion;
import dev.varve.model.query.sql.Keywords;
import dev.varve.model.query.syntax.Lexer;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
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
  private static final int MOST_CHARACTERS_COLOURED = 100_000;

  private final ConsoleViewModel model;
  private final Region page;
  private final CodeArea area = new CodeArea();
  private final ListView<String> choices = new ListView<>();
  private int wordStart;

  /**
   * @param page on which the list of completions floats
   */
  SqlEditor(ConsoleViewModel model, Region page) {
    this.model = model;
    this.page = page;
    getChildren().add(new VirtualizedScrollPane<>(area));
    setMinHeight(60);
    area.setId("sql");
    area.setAccessibleText(Texts.of("table.sql"));
    area.textProperty().addListener((property, was, is) -> model.text().set(is));
    model.text().addListener((property, was, is) -> takeText());
    model.changed().listen(this::colour);
    area.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
    area.addEventHandler(
        KeyEvent.KEY_TYPED,
        event -> {
          if (event.getCharacter().matches("[\\p{L}\\p{N}_.]") && !event.isShortcutDown()) {
            Platform.runLater(this::offer);
          }
        });
    area.caretPositionProperty().addListener((property, was, is) -> choices.setVisible(false));
    area.focusedProperty().addListener((property, was, is) -> choices.setVisible(false));
    setUpChoices();
    takeText();
  }

  Node choices() {
    return choices;
  }

  @Override
  public void requestFocus() {
    area.requestFocus();
  }

  void runSelection() {
    choices.setVisible(false);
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

  private void takeText() {
    if (!area.getText().equals(model.text().get())) {
      boolean isSuggestion = area.getLength() == 0;
      area.replaceText(model.text().get());
      if (isSuggestion) {
        // So that typing replaces it.
        area.selectAll();
      }
    }
    colour();
  }

  private void colour() {
    String text = area.getText();
    if (text.isEmpty() || text.length() > MOST_CHARACTERS_COLOURED) {
      return;
    }
    Optional<SqlException> mistake = model.mistake();
    StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
    int done = 0;
    for (Token token : Lexer.tokens(text)) {
      String style =
          "sql-"
              + (token.kind() == Token.Kind.WORD && Keywords.has(token.text())
                  ? "keyword"
                  : token.kind().name().toLowerCase(Locale.ROOT));
      boolean wrong =
          mistake
              .filter(range -> token.start() < range.end() && token.end() > range.start())
              .isPresent();
      spans
          .add(List.of(), token.start() - done)
          .add(wrong ? List.of(style, "sql-mistake") : List.of(style), token.end() - token.start());
      done = token.end();
    }
    area.setStyleSpans(0, spans.add(List.of(), text.length() - done).create());
  }

  private void key(KeyEvent event) {
    MultipleSelectionModel<String> selection = choices.getSelectionModel();
    if (event.getCode() == KeyCode.SPACE && event.isControlDown()) {
      offer();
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
      choices.setVisible(false);
    } else {
      return;
    }
    event.consume();
  }

  private void offer() {
    Completion completion = model.complete(area.getCaretPosition());
    Optional<Bounds> caret = area.getCaretBounds().map(page::screenToLocal);
    wordStart = completion.start();
    choices.getItems().setAll(completion.choices());
    choices.getSelectionModel().clearSelection();
    choices.setVisible(caret.isPresent() && !completion.choices().isEmpty());
    caret.ifPresent(
        at ->
            choices.resizeRelocate(
                Math.min(at.getMinX(), page.getWidth() - 280),
                at.getMaxY() + 2,
                260,
                Math.min(MOST_CHOICES_IN_VIEW, completion.choices().size()) * CHOICE_HEIGHT + 4));
  }

  private void accept(String choice) {
    area.replaceText(wordStart, area.getCaretPosition(), choice);
    choices.setVisible(false);
  }
}
