package dev.varve.views.schema;

import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.TreeTableView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The fields as a tree. */
public final class SchemaView extends VBox {
  private final SchemaViewModel model;
  private @Nullable Schema shown;

  @FXML private Label headline;
  @FXML private TreeTableView<Field> fields;

  public SchemaView(SchemaViewModel model) {
    this.model = model;
    Views.load(this);
    fields
        .getColumns()
        .setAll(
            List.of(
                Views.treeColumn(Texts.of("schema.field"), 240, Field::name),
                Views.<Field>treeColumn(
                    Texts.of("schema.type"),
                    180,
                    field -> field.type().shortName(),
                    "muted-column"),
                Views.treeColumn(Texts.of("schema.constraint"), 130, model::constraint),
                Views.treeColumn(Texts.of("schema.default"), 160, model::defaults),
                Views.<Field>treeColumn(
                    Texts.of("schema.id"),
                    104,
                    field -> field.formatId().isPresent() ? String.valueOf(field.id()) : "",
                    "muted-column"),
                Views.treeColumn(Texts.of("schema.comment"), 150, Field::comment)));
    fields.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
    model.changed().listen(this::refresh);
    refresh();
  }

  private void refresh() {
    headline.setText(model.headline());
    if (!model.schema().equals(shown)) {
      shown = model.schema();
      fields.setRoot(Views.tree(shown.columns(), field -> field.type().children(), field -> true));
    }
  }
}
