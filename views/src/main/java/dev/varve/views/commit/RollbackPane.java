package dev.varve.views.commit;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Times;
import dev.varve.model.Words;
import dev.varve.model.api.rollback.RollbackPreview;
import dev.varve.model.api.rollback.RollbackRoute;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.write.Check;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The part of the dialog that says what a rollback would do. */
final class RollbackPane extends VBox {
  private static final int MOST_COMMITS_LISTED = 8;
  private static final int MOST_CHANGES_LISTED = 200;

  private final ZoneId zone;

  RollbackPane(RollbackPreview preview, CostPane cost, ZoneId zone) {
    super(8);
    this.zone = zone;
    setId("preview");
    RollbackRoute route = preview.route();
    getChildren().addAll(CheckLines.of(preview.checks(), Check.Refusal.class));
    cost.setSizes(
        Texts.of(
            "rollback.sizes",
            change(preview.before().rows(), preview.after().rows()),
            change(preview.before().files(), preview.after().files())));
    getChildren().add(cost);
    getChildren().addAll(CheckLines.of(preview.checks(), Check.Warning.class));
    list(Texts.of("rollback.undoes"), route.undone(), MOST_COMMITS_LISTED, this::commit);
    list(Texts.of("rollback.restores"), route.restored(), MOST_COMMITS_LISTED, this::commit);
    list(
        Texts.of("rollback.schema"),
        preview.schemaChanges(),
        MOST_CHANGES_LISTED,
        change -> new HBox(Views.paragraph(change.describeAsRestored())));
    getChildren().add(Views.label(Texts.of("rollback.checks"), "dialog-heading"));

    getChildren().addAll(CheckLines.of(preview.checks(), Check.Passed.class));
  }

  /** Lets the user choose the branch, where there are several. */
  static Optional<Node> branchLine(RollbackViewModel model) {
    ChoiceBox<String> branch =
        new ChoiceBox<>(FXCollections.observableArrayList(model.table().history().branches()));
    branch.setId("rollback-branch");
    branch.getStyleClass().add("small");
    branch.setValue(model.branch());
    branch.valueProperty().addListener((property, was, is) -> model.setBranch(is));
    HBox line = new HBox(8, new Label(Texts.of("rollback.branch")), branch);
    line.setAlignment(Pos.CENTER_LEFT);
    return branch.getItems().size() > 1 && !model.request().isUndo()
        ? Optional.of(line)
        : Optional.empty();
  }

  private <T> void list(String title, List<T> items, int most, Function<T, Node> row) {
    if (items.isEmpty()) {
      return;
    }
    VBox rows = new VBox(items.stream().limit(most).map(row).toArray(Node[]::new));
    if (items.size() > most) {
      rows.getChildren()
          .add(
              new HBox(
                  Views.label(
                      Texts.of("rollback.more", Words.number(items.size() - most)), "text-muted")));
    }
    rows.getStyleClass().add("boxed-list");
    getChildren().addAll(Views.label(title, "dialog-heading"), rows);
  }

  private Node commit(Snapshot snapshot) {
    return new HBox(
        14,
        Views.label(snapshot.id().brief()),
        Views.label(Times.full(snapshot.time(), zone)),
        Views.spacer(),
        Views.label(snapshot.describe(), "text-muted"));
  }

  static String change(@Nullable Object before, @Nullable Object after) {
    return Stream.of(before, after)
        .map(
            value ->
                value instanceof Long number ? Words.number(number) : Objects.toString(value, "?"))
        .collect(joining(" → "));
  }
}
