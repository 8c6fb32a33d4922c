package dev.varve.views.commit;

import dev.varve.model.Words;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.compare.RowDiffBar;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The rows that go away, get their old values and come back, each one click from the rows. */
final class CostPane extends VBox {
  private final CostViewModel model;
  private final HBox cards = new HBox(8);
  private final VBox notes = new VBox(8);
  private final Label sizes = Views.label("", "text-muted");
  private final RowDiffBar bar;

  CostPane(CostViewModel model) {
    super(8);
    this.model = model;
    this.bar = new RowDiffBar(model.rows());
    setId("cost");
    bar.getChildren().add(0, sizes);
    getChildren().addAll(cards, bar, notes);
    model.rows().changed().listen(this::refresh);
    refresh();
  }

  void setSizes(String text) {
    sizes.setText(text);
  }

  private void refresh() {
    Views.show(bar.lookup("#diff-status"), model.rows().diff().isEmpty());
    cards
        .getChildren()
        .setAll(
            Stream.of(Kind.REMOVED, Kind.CHANGED, Kind.ADDED)
                .filter(kind -> kind != Kind.CHANGED || !model.rows().key().isEmpty())
                .map(this::card)
                .toList());
    notes
        .getChildren()
        .setAll(
            model.notes().stream()
                .map(note -> CheckLines.line(Feather.EYE_OFF, note, "warned"))
                .toList());
    model
        .rows()
        .failure()
        .ifPresent(
            failure ->
                notes
                    .getChildren()
                    .add(
                        CheckLines.line(
                            Feather.ALERT_TRIANGLE,
                            Texts.of("rollback.uncounted", failure.problem()),
                            "warned")));
    if (model.laterRows() > 0) {
      MenuButton export = new MenuButton(Texts.of("rollback.exportLater"));
      export.setId("export-later");
      export.setMinWidth(USE_PREF_SIZE);
      Arrays.stream(ExportFormat.values())
          .forEach(
              format ->
                  export
                      .getItems()
                      .add(
                          Views.menuItem(
                              format.label() + "…", () -> model.exportLaterRows(format))));
      HBox line =
          CheckLines.line(
              Feather.ALERT_TRIANGLE,
              Texts.of("rollback.later", Words.count(model.laterRows(), "new or changed row")),
              "warned");
      line.getChildren().add(export);
      notes.getChildren().add(0, line);
    }
    Views.show(notes, !notes.getChildren().isEmpty());
  }

  private Node card(Kind kind) {
    Optional<Long> count = model.rows().diff().map(diff -> diff.count(kind));
    Button card =
        new Button(
            "",
            new VBox(
                2,
                Views.label(
                    count.map(Words::number).orElse(model.rows().failure().isPresent() ? "?" : "…"),
                    "figure"),
                Views.label(model.caption(kind), "caption")));
    card.setId("rows-" + kind.label());
    card.getStyleClass().setAll("figure-card", kind.label());
    card.setAccessibleText(count.map(Words::number).orElse("") + " " + model.caption(kind));
    card.setAlignment(Pos.CENTER_LEFT);
    card.setPrefWidth(0);
    card.setMaxWidth(Double.MAX_VALUE);
    card.setDisable(count.orElse(0L) == 0);
    card.setTooltip(new Tooltip(Texts.of("rollback.showRows")));
    card.setOnAction(event -> model.open(kind));
    HBox.setHgrow(card, Priority.ALWAYS);
    return card;
  }
}
