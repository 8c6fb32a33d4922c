package dev.varve.views.catalog;

import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.views.commit.CheckLines;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The dialog for a connection. */
public final class ConnectView extends VBox {
  private static final double LABEL_WIDTH = 140;

  private final ConnectViewModel model;

  @FXML private Label title;
  @FXML private Node importStrip;
  @FXML private Label importText;
  @FXML private HBox types;
  @FXML private TextField name;
  @FXML private VBox main;
  @FXML private ToggleButton more;
  @FXML private VBox others;
  @FXML private CheckBox allowWrites;
  @FXML private VBox result;
  @FXML private Node busy;
  @FXML private Button remove;
  @FXML private Button test;
  @FXML private Button save;

  public ConnectView(ConnectViewModel model) {
    this.model = model;
    Views.load(this);
    title.setText(
        Texts.of(model.isEditing() ? "catalog.editTitle" : "catalog.title", model.name().get()));
    ToggleGroup group = new ToggleGroup();
    for (Connection.Type type : Connection.Type.values()) {
      RadioButton choice = new RadioButton(Texts.of("catalog.type." + type.key()));
      choice.setId("type-" + type.key());
      choice.setToggleGroup(group);
      choice.setSelected(type == model.type().get());
      choice
          .selectedProperty()
          .addListener(
              (property, was, chosen) -> {
                if (chosen) {
                  model.type().set(type);
                }
              });
      types.getChildren().add(choice);
    }
    name.textProperty().bindBidirectional(model.name());
    name.setDisable(model.isEditing());
    allowWrites.selectedProperty().bindBidirectional(model.allowWrites());
    Views.showWhen(others, more.selectedProperty());
    Views.show(remove, model.isEditing());
    model.type().addListener((property, was, is) -> showFields());
    model.changed().listen(this::refresh);
    showFields();
    refresh();
  }

  @Override
  public void requestFocus() {
    (model.isEditing() ? test : name).requestFocus();
  }

  @FXML
  void importAll() {
    model.importAll();
  }

  @FXML
  void test() {
    model.test();
  }

  @FXML
  void save() {
    model.save();
  }

  @FXML
  void remove() {
    model.remove();
  }

  @FXML
  void close() {
    model.close();
  }

  private void showFields() {
    main.getChildren().setAll(model.mainSettings().stream().map(this::field).toList());
    others.getChildren().setAll(model.otherSettings().stream().map(this::field).toList());
  }

  private Node field(Setting setting) {
    TextField input = setting.isSecret() ? new PasswordField() : new TextField();
    input.setId("setting-" + setting.key());
    input.setPromptText(model.hint(setting));
    input.textProperty().bindBidirectional(model.value(setting));
    HBox.setHgrow(input, Priority.ALWAYS);
    Label label = new Label(Texts.of("catalog.setting." + setting.key()));
    label.setMinWidth(LABEL_WIDTH);
    label.setLabelFor(input);
    HBox line = new HBox(label, input);
    line.setAlignment(Pos.CENTER_LEFT);
    if (setting == Setting.WAREHOUSE && model.type().get() == Connection.Type.FOLDER) {
      Button browse = new Button(Texts.of("catalog.browse"));
      browse.setOnAction(event -> model.chooseWarehouse());
      HBox.setMargin(browse, new Insets(0, 0, 0, 8));
      line.getChildren().add(browse);
    }
    return line;
  }

  private void refresh() {
    Views.show(importStrip, !model.importable().isEmpty());
    importText.setText(Texts.of("catalog.importable", String.join(", ", model.importable())));
    result.getChildren().setAll(model.result().map(CheckLines::of).stream().toList());
    Views.show(result, model.result().isPresent());
    busy.setVisible(model.isWorking());
    save.setDisable(model.isWorking());
  }
}
