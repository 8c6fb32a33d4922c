package dev.varve.views.commit;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.VarveException;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.PartlyWrittenException;
import dev.varve.model.api.write.Preview;
import dev.varve.views.commit.CommitViewModel.Stage;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.grid.GridView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The dialog of a write. */
public final class CommitView extends VBox {
  private final CommitViewModel<?> model;
  private final CostPane cost;
  private final Node branchLine;
  @FXML private VBox head;

  @FXML private VBox rowsPage;
  @FXML private Label rowsTitle;
  @FXML private Label title;
  @FXML private Label address;
  @FXML private Label subtitle;

  @FXML private ScrollPane scroller;
  @FXML private VBox content;
  @FXML private Label undoWindow;
  @FXML private Node form;
  @FXML private VBox consents;
  @FXML private TextField reason;
  @FXML private CheckBox keep;
  @FXML private Spinner<Integer> keepDays;
  @FXML private Node copyCommand;
  @FXML private Hyperlink verdict;
  @FXML private Node busy;
  @FXML private Button close;
  @FXML private Button undo;
  @FXML private Button again;
  @FXML private Button confirm;

  public CommitView(CommitViewModel<?> model) {
    this.model = model;
    this.branchLine =
        (model instanceof RollbackViewModel rollback
                ? RollbackPane.branchLine(rollback)
                : Optional.<Node>empty())
            .orElseGet(Region::new);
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
    address.setText(model.table().info().address());
    head.getChildren().add(branchLine);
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

  /** Refusals lead the preview, and the checks that passed end it. */
  @FXML
  void showChecks() {
    backToPreview();
    scroller.setVvalue(model.canConfirm() ? scroller.getVmax() : scroller.getVmin());
  }

  @FXML
  void backToPreview() {
    model.cost().backToPreview();
  }

  private void showPage() {
    boolean onRows = model.cost().opened().isPresent();
    rowsTitle.setText(model.cost().opened().orElse(""));
    Views.show(rowsPage, onRows);
    Views.show(scroller, !onRows);
    setPrefWidth(onRows ? 1200 : 780);
  }

  private void refresh() {
    showPage();
    Stage stage = model.stage();
    boolean previewing = stage != Stage.DONE && stage != Stage.FAILED;
    title.setText(model.title());
    Views.showText(subtitle, previewing ? model.subtitle() : null);
    content.getChildren().setAll(content());
    if (previewing && model.isTimeFrozen()) {
      content
          .getChildren()
          .add(0, CheckLines.line(Feather.INFO, Texts.of("rollback.frozen"), "noted"));
    }
    undoWindow.setText(model.preview().map(Preview::undoWindow).orElse(""));
    consents.getChildren().setAll(CheckLines.boxes(model.consents()));
    Views.show(consents, !consents.getChildren().isEmpty());
    Views.show(branchLine, stage != Stage.DONE);
    Views.show(form, previewing && model.preview().isPresent());
    Views.show(keep.getParent(), model.preview().filter(Preview::canKeep).isPresent());
    Views.show(copyCommand, previewing && model.hasCommand());
    Views.show(
        busy,
        stage == Stage.PLANNING || stage == Stage.WRITING || model.cost().exporting().isRunning());
    Views.showText(verdict, model.verdict());
    Views.show(confirm, previewing);
    Views.show(
        again,
        stage == Stage.FAILED
            && !(model.failure().orElseThrow() instanceof PartlyWrittenException));
    Views.show(undo, model.canUndo());
    Stream.of(form, branchLine).forEach(node -> node.setDisable(stage == Stage.WRITING));
    content.setDisable(stage == Stage.WRITING);
    close.setText(previewing ? Texts.of("common.cancel") : Texts.of("common.close"));
    confirm.setDisable(!model.canConfirm());
    confirm.setText(model.action());
    if (!previewing) {
      close.requestFocus();
    }
  }

  private Optional<Node> previewPane() {
    if (model instanceof WriteViewModel write) {
      return write.preview().map(preview -> new WritePane(write, preview, cost));
    }
    RollbackViewModel rollback = (RollbackViewModel) model;
    return rollback
        .preview()
        .map(preview -> new RollbackPane(preview, cost, rollback.request().zone()));
  }

  private List<Node> content() {
    if (model.stage() == Stage.FAILED) {
      VarveException failure = model.failure().orElseThrow();
      return List.of(
          CheckLines.line(Feather.X_OCTAGON, failure.problem() + " " + failure.remedy(), "refused"),
          Views.copyDetails(model.context, model::failure));
    }
    if (model.stage() != Stage.DONE) {
      return List.of(
          previewPane().orElseGet(() -> Views.label(Texts.of("rollback.checking"), "text-muted")));
    }
    CommitResult result = model.result().orElseThrow();
    List<Node> lines =
        new ArrayList<>(
            List.of(
                CheckLines.line(
                    Feather.CHECK, Texts.of("rollback.written", result.snapshot()), "passed")));
    if (result.keptAsTag() != null) {
      lines.add(
          CheckLines.line(Feather.TAG, Texts.of("rollback.kept", result.keptAsTag()), "passed"));
    }
    result.notes().forEach(note -> lines.add(CheckLines.line(Feather.INFO, note, "noted")));
    return lines;
  }
}
