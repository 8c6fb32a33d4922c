package dev.varve.views.commit;

import dev.varve.model.Words;
import dev.varve.model.api.write.Check;
import dev.varve.model.ops.repair.Repair;
import dev.varve.model.ops.repair.WritePreview;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.time.ZoneId;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The part of the dialog that says what an insert or a repair would do. */
final class WritePane extends VBox {
  private static final int MOST_COLUMNS_LISTED = 300;

  WritePane(WriteViewModel model, WritePreview preview, CostPane cost) {
    super(8);
    setId("preview");
    getChildren().addAll(CheckLines.of(preview.checks(), Check.Refusal.class));
    cost.setSizes(
        Texts.of(
            "write.sizes", RollbackPane.change(preview.before().rows(), preview.after().rows())));
    getChildren().add(cost);
    if (preview.conflicts().count() > 0) {
      getChildren().add(conflicts(model, preview));
    }
    getChildren().addAll(CheckLines.of(preview.checks(), Check.Warning.class));
    if (!preview.assignments().isEmpty()) {
      getChildren()
          .addAll(
              Views.label(Texts.of("write.columns"), "dialog-heading"),
              assignments(preview, model.context.zone()));
    }
    getChildren().addAll(CheckLines.of(preview.checks(), Check.Passed.class));
  }

  private static Node conflicts(WriteViewModel model, WritePreview preview) {
    Button show =
        new Button(
            Texts.of("write.showConflicts", Words.count(preview.conflicts().count(), "conflict")));
    show.setId("show-conflicts");
    show.setOnAction(event -> model.showConflicts());
    CheckBox override = new CheckBox(Texts.of("write.override"));
    override.setId("override");
    override.setSelected(model.repair().filter(Repair::overrides).isPresent());
    override.setOnAction(event -> model.setOverrides(override.isSelected()));
    Views.show(override, !preview.key().isEmpty());
    HBox line = new HBox(16, show, override);
    line.setAlignment(Pos.CENTER_LEFT);
    return line;
  }

  private static Node assignments(WritePreview preview, ZoneId zone) {
    VBox lines =
        new VBox(
            line(
                Texts.of("write.column"),
                Texts.of("write.source"),
                Texts.of("write.example"),
                "text-muted"));
    preview.assignments().stream()
        .limit(MOST_COLUMNS_LISTED)
        .forEach(
            assigned ->
                lines
                    .getChildren()
                    .add(
                        line(
                            assigned.column().name()
                                + "  ("
                                + assigned.column().type().shortName()
                                + ")",
                            assigned.source() == null
                                ? Texts.of("write.noValue")
                                : "← " + assigned.source().name(),
                            preview.addedRows() == 0
                                ? ""
                                : assigned.example() == null
                                    ? "null"
                                    : ValueText.line(
                                        assigned.column().type(), assigned.example(), zone))));
    if (preview.assignments().size() > MOST_COLUMNS_LISTED) {
      lines
          .getChildren()
          .add(
              line(
                  Texts.of("rollback.more", preview.assignments().size() - MOST_COLUMNS_LISTED),
                  "",
                  "",
                  "text-muted"));
    }
    lines.getStyleClass().add("boxed-list");
    return lines;
  }

  private static HBox line(String column, String source, String example, String... styles) {
    HBox line = new HBox(12);
    for (String text : List.of(column, source, example)) {
      Label cell = Views.label(text, styles);
      cell.setPrefWidth(0);
      cell.setMaxWidth(Double.MAX_VALUE);
      HBox.setHgrow(cell, Priority.ALWAYS);
      line.getChildren().add(cell);
    }
    return line;
  }
}
