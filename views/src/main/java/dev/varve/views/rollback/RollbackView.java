package dev.varve.views.rollback;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.commit.CommitResult;
import dev.varve.model.commit.Consent;
import dev.varve.model.commit.PartlyWrittenException;
import dev.varve.model.rollback.RollbackPreview;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.grid.GridView;
import dev.varve.views.rollback.RollbackViewModel.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The rollback dialog. */
public final class RollbackView extends VBox {
  private final RollbackViewModel model;

  private final CostPane cost;

  @FXML private VBox rowsPage;
  @FXML private Label rowsTitle;
  @FXML private Label title;
  @FXML private Label subtitle;
  @FXML private Node branchLine;
  @FXML private ChoiceBox<String> branch;
  @FXML private ScrollPane scroller;
  @FXML private VBox content;
  @FXML private Label undoWindow;
  @FXML private Node form;
  @FXML private VBox consents;
  @FXML private TextField reason;
  @FXML private CheckBox keep;
  @FXML private Spinner<Integer> keepDays;
  @FXML private Node copyCommand;
  @FXML private Node busy;
  @FXML private Button close;
  @FXML private Button undo;
  @FXML private Button again;
  @FXML private Button confirm;

  public RollbackView(RollbackViewModel model) {
    this.model = model;
    this.cost = new CostPane(model.cost());
    Views.load(this);
    GridView rows = new GridView(model.cost().rows().grid(), model.cost().rows().actions());
    VBox.setVgrow(rows, Priority.ALWAYS);
    rowsPage.getChildren().add(rows);
    model.cost().rows().changed().listen(this::showPage);
    model.cost().exporting().running().addListener((property, was, is) -> refresh());
    // A scroll pane asks for the height that its content would have without line wrapping.
    scroller.prefViewportHeightProperty().bind(content.heightProperty());
    content
        .heightProperty()
        .addListener((property, was, is) -> Platform.runLater(scroller::requestLayout));
    reason.textProperty().bindBidirectional(model.reason());
    keep.selectedProperty().bindBidirectional(model.keep());
    keepDays
        .getEditor()
        .setTextFormatter(
            new TextFormatter<>(
                change -> change.getControlNewText().matches("\\d{0,4}") ? change : null));
    keepDays.getValueFactory().setValue(model.keepDays().get());
    keepDays
        .valueProperty()
        .addListener(
            (property, was, days) ->
                keepDays.getValueFactory().setValue(requireNonNullElse(days, was)));
    model.keepDays().bind(keepDays.valueProperty());
    keepDays.disableProperty().bind(keep.selectedProperty().not());
    branch.getItems().setAll(model.table().history().branches());
    branch.setValue(model.request().branch());
    branch.valueProperty().addListener((property, was, is) -> model.setBranch(is));
    model.changed().listen(this::refresh);
    refresh();
  }

  @FXML
  void confirm() {
    model.confirm();
  }

  @FXML
  void previewAgain() {
    model.refresh();
  }

  @FXML
  void undo() {
    model.undo();
  }

  @FXML
  void copyCommand() {
    model.copyAsCommand();
  }

  @FXML
  void close() {
    model.close();
  }

  @FXML
  void backToPreview() {
    model.cost().open(null);
  }

  private void showPage() {
    boolean onRows = model.cost().opened().isPresent();
    model
        .cost()
        .opened()
        .ifPresent(kind -> rowsTitle.setText(Texts.of("rollback.these", CostPane.caption(kind))));
    Views.show(rowsPage, onRows);
    Views.show(scroller, !onRows);
    setPrefWidth(onRows ? 1200 : 780);
  }

  private void refresh() {
    showPage();
    Stage stage = model.stage();
    boolean previewing = stage != Stage.DONE && stage != Stage.FAILED;
    title.setText(title());
    Views.showText(
        subtitle,
        !previewing
            ? null
            : model.request().isUndo()
                ? Texts.of("rollback.subtitleUndo")
                : Texts.of("rollback.subtitle"));
    content.getChildren().setAll(content());
    if (previewing && model.isTimeFrozen()) {
      content
          .getChildren()
          .add(0, PreviewPane.line(Feather.INFO, Texts.of("rollback.frozen"), "noted"));
    }
    undoWindow.setText(model.preview().map(RollbackPreview::undoWindow).orElse(""));
    consents.getChildren().setAll(model.offeredConsents().stream().map(this::consentBox).toList());
    Views.show(consents, !consents.getChildren().isEmpty());
    Views.show(
        branchLine,
        stage != Stage.DONE && branch.getItems().size() > 1 && !model.request().isUndo());
    Views.show(form, previewing && model.preview().isPresent());
    Views.show(keep.getParent(), model.preview().filter(RollbackPreview::canKeep).isPresent());
    Views.show(copyCommand, previewing && model.preview().isPresent());
    Views.show(
        busy,
        stage == Stage.PLANNING || stage == Stage.WRITING || model.cost().exporting().isRunning());
    Views.show(confirm, previewing);
    Views.show(
        again,
        stage == Stage.FAILED
            && !(model.failure().orElseThrow() instanceof PartlyWrittenException));
    Views.show(undo, stage == Stage.DONE);
    Stream.of(form, branchLine, close).forEach(node -> node.setDisable(stage == Stage.WRITING));
    close.setText(previewing ? Texts.of("common.cancel") : Texts.of("common.close"));
    confirm.setDisable(!model.canConfirm());
    int undone = model.preview().map(preview -> preview.route().undone().size()).orElse(0);
    confirm.setText(
        model.request().isUndo()
            ? Texts.of("rollback.confirmUndo")
            : undone == 0
                ? Texts.of("rollback.confirm")
                : Texts.of("rollback.confirmCommits", Words.count(undone, "commit")));
  }

  private String title() {
    String table = model.table().info().name() + " (" + model.request().branch() + ")";
    if (model.request().isUndo()) {
      return model.stage() == Stage.DONE
          ? Texts.of("rollback.undone", table)
          : Texts.of("rollback.titleUndo", table);
    }
    return model
        .preview()
        .map(preview -> Times.full(preview.route().target().time(), model.request().zone()))
        .map(
            time ->
                model.stage() == Stage.DONE
                    ? Texts.of("rollback.done", table, time)
                    : Texts.of("rollback.titleTo", table, time))
        .orElseGet(() -> Texts.of("rollback.title", table));
  }

  private List<Node> content() {
    if (model.stage() == Stage.FAILED) {
      VarveException failure = model.failure().orElseThrow();
      return List.of(
          PreviewPane.line(
              Feather.X_OCTAGON, failure.problem() + " " + failure.remedy(), "refused"));
    }
    if (model.stage() != Stage.DONE) {
      return List.of(
          model
              .preview()
              .<Node>map(preview -> new PreviewPane(preview, cost, model.request().zone()))
              .orElseGet(() -> Views.label(Texts.of("rollback.checking"), "text-muted")));
    }
    CommitResult result = model.result().orElseThrow();
    List<Node> lines =
        new ArrayList<>(
            List.of(
                PreviewPane.line(
                    Feather.CHECK, Texts.of("rollback.written", result.snapshot()), "passed")));
    if (result.keptAsTag() != null) {
      lines.add(
          PreviewPane.line(Feather.TAG, Texts.of("rollback.kept", result.keptAsTag()), "passed"));
    }
    result.notes().forEach(note -> lines.add(PreviewPane.line(Feather.INFO, note, "noted")));
    return lines;
  }

  private Node consentBox(Consent consent) {
    CheckBox box =
        new CheckBox(
            switch (consent) {
              case NO_CATALOG -> Texts.of("rollback.noCatalog");
              case ROWS_ONLY -> Texts.of("rollback.rowsOnly");
              case KEEP_PARTITION_COLUMNS -> Texts.of("rollback.keepColumns");
            });
    box.setSelected(model.request().consents().contains(consent));
    box.setOnAction(event -> model.setConsent(consent, box.isSelected()));
    return box;
  }
}
