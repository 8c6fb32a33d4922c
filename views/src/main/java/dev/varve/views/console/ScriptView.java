package dev.varve.views.console;

import dev.varve.views.chart.ResultChartView;
import dev.varve.views.common.Bind;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Views;
import dev.varve.views.grid.RowsView;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** One script: the editor above, the result or its chart below. */
final class ScriptView extends VBox {
  private final SqlEditor editor;

  ScriptView(ScriptViewModel model) {
    RunViewModel run = model.run();
    this.editor = new SqlEditor(model, this);
    Label error = Views.paragraph("", "strip", "danger-strip");
    error.setId("sql-error");
    error.setMaxWidth(Double.MAX_VALUE);
    Bind.failure(error, run.error());
    JobProgress progress = new JobProgress(run.job(), run::cancel);
    progress.getStyleClass().add("strip");
    RowsView rows = new RowsView(run.rows());
    rows.visibleProperty().bind(run.hasResult());
    rows.addTool(ResultChartView.toggle(run.chart()));
    rows.cover(run.chart().shown(), () -> new ResultChartView(run.chart()));
    VBox below = new VBox(error, progress, rows);
    below.setMinHeight(0);
    SplitPane split = new SplitPane(editor, below);
    split.setOrientation(Orientation.VERTICAL);
    split.setDividerPositions(0.27);
    split.setMinHeight(0);
    Stream.of(rows, split).forEach(part -> VBox.setVgrow(part, Priority.ALWAYS));
    setMinHeight(0);
    getChildren().addAll(split, editor.choices());
  }

  @Override
  public void requestFocus() {
    // The editor is not in the scene until the split pane has its skin.
    applyCss();
    editor.requestFocus();
  }

  void run() {
    editor.runSelection();
  }
}
