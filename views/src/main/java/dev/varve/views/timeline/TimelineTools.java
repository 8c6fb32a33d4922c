package dev.varve.views.timeline;

import dev.varve.model.api.table.Snapshot;
import dev.varve.views.common.Texts;
import dev.varve.views.common.TimeForm;
import dev.varve.views.common.Views;
import java.time.Instant;
import java.time.ZoneId;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;

/** The controls beside the timeline: go to a time, spacing, and zoom. */
public final class TimelineTools extends HBox {
  private static final double ZOOM_STEP = 2;

  private final TimelineViewModel model;
  private final TimeForm timeForm;

  @FXML private ToggleButton trueTime;
  @FXML private Button zoomOut;
  @FXML private Button goToTime;

  public TimelineTools(TimelineViewModel model) {
    this.model = model;
    this.timeForm = new TimeForm(Texts.of("timeline.go"), model::goToTime);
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
    timeForm.ask(
        Texts.of("timeline.askTime", stop.branch(), zone),
        stop.commit().map(Snapshot::time).orElseGet(Instant::now),
        zone,
        goToTime);
  }
}
