package dev.varve.views.commit;

import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Bind;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.compare.RowDiffBar;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The rows that go away, get their old values and come back, each one click from the rows. */
final class CostPane extends VBox {
  private final CostViewModel model;
  private final Label sizes = Views.label("", "text-muted");

  CostPane(CostViewModel model) {
    super(8);
    this.model = model;
    setId("cost");
    HBox cards = new HBox(8);
    Bind.children(cards, model.cards(), this::card);
    RowDiffBar bar = new RowDiffBar(model.rows(), model.rows().caution());
    bar.getChildren().add(0, sizes);
    VBox later = new VBox();
    Bind.children(
        later,
        model.laterRows().map(text -> text.isEmpty() ? List.<String>of() : List.of(text)),
        this::laterLine);
    VBox notes = new VBox(8);
    Bind.children(notes, model.notes(), CheckLineView::new);
    Stream.of(later, notes).forEach(box -> Bind.shown(box, Bindings.isNotEmpty(box.getChildren())));
    getChildren().addAll(cards, bar, later, notes);
  }

  void setSizes(String text) {
    sizes.setText(text);
  }

  private Node laterLine(String text) {
    MenuButton export = new MenuButton(Texts.of("rollback.exportLater"));
    export.setId("export-later");
    export.setMinWidth(USE_PREF_SIZE);
    ActionMenus.fill(export, model::laterExports);
    HBox line = new CheckLineView(new CheckLine(CheckLine.Kind.WARNED, text));
    line.getChildren().add(export);
    return line;
  }

  private Node card(CostViewModel.Card shown) {
    String style = shown.kind().name().toLowerCase(Locale.ROOT);
    Button card =
        new Button(
            "",
            new VBox(
                2, Views.label(shown.figure(), "figure"), Views.label(shown.caption(), "caption")));
    card.setId("rows-" + style);
    card.getStyleClass().setAll("figure-card", style);
    card.setAccessibleText(shown.figure() + " " + shown.caption());
    card.setAlignment(Pos.CENTER_LEFT);
    card.setPrefWidth(0);
    card.setMaxWidth(Double.MAX_VALUE);
    card.setDisable(!shown.hasRows());
    card.setTooltip(new Tooltip(Texts.of("rollback.showRows")));
    card.setOnAction(event -> model.open(shown.kind()));
    HBox.setHgrow(card, Priority.ALWAYS);
    return card;
  }
}
