package dev.varve.views.schema;

import dev.varve.model.types.Field;
import dev.varve.views.common.Bind;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.profile.ProfileColumns;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.TreeTableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The fields as a tree, each column with its profile. */
public final class SchemaView extends VBox {
  @FXML private HBox head;
  @FXML private Label headline;
  @FXML private TreeTableView<Field> fields;

  public SchemaView(SchemaViewModel model) {
    Views.load(this);
    head.getChildren().addAll(ProfileColumns.controls(model.profiles()));
    headline.textProperty().bind(model.headline());
    fields.getColumns().add(Views.treeColumn(Texts.of("schema.field"), 190, Field::name));
    fields
        .getColumns()
        .add(Views.treeColumn(Texts.of("schema.type"), 130, model::type, "muted-column"));
    fields.getColumns().get(1).setMinWidth(125);
    fields.getColumns().addAll(ProfileColumns.of(model.profiles(), 66));
    fields
        .getColumns()
        .add(Views.treeColumn(Texts.of("schema.notes"), 150, model::notes, "muted-column"));
    fields.setFixedCellSize(ProfileColumns.LINE_HEIGHT);
    fields.setColumnResizePolicy(TreeTableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    Bind.follow(
        this,
        model.columns(),
        columns -> fields.setRoot(Views.tree(columns, model::inside, field -> true)));
  }
}
