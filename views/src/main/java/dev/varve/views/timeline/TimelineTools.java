package dev.varve.views.timeline;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.table.Snapshot;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.time.Instant;
import java.time.ZoneId;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;

/** The controls beside the timeline: go to a time, spacing, and zoom. */
public final class TimelineTools extends HBox {
  private static final double ZOOM_STEP = 2;

  private final TimelineViewModel model;
  private @Nullable Popup popup;

  @FXML private ToggleButton trueTime;
  @FXML private Button zoomOut;
  @FXML private Button goToTime;
  @FXML private VBox timeForm;
  @FXML private Label timeTitle;
  @FXML private TextField time;
  @FXML private Label timeError;

  public TimelineTools(TimelineViewModel model) {
    this.model = model;
    Views.load(this);

    trueTime.selectedProperty().bindBidirectional(model.trueTime());
    model.redrawn().listen(() -> zoomOut.setDisable(!model.axis().isZoomed()));
  }

  @FXML
  void zoomIn() {
    model.zoomAtHandle(ZOOM_STEP);
  }

  @FXML
  void zoomOut() {
    model.zoomAtHandle(1 / ZOOM_STEP);
  }

  @FXML
  void askForTime() {
    Stop stop = model.stop(model.active());
    ZoneId zone = model.texts().zone();
    timeTitle.setText(Texts.of("timeline.askTime", stop.branch(), zone));
    time.setText(Times.editable(stop.commit().map(Snapshot::time).orElseGet(Instant::now), zone));
    Views.showText(timeError, null);
    popup = Views.popUp(timeForm, goToTime);
    time.requestFocus();
    time.selectAll();
  }

  @FXML
  void go() {
    try {
      model.goToTime(time.getText());
      requireNonNull(popup).hide();
    } catch (VarveException e) {
      Views.showText(timeError, e.getMessage());
    }
  }
}
