package dev.varve.views.find;

import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Views;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.scene.Group;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The dialog with a row's history. A click on a change goes to its snapshot. */
public final class RowHistoryView extends VBox {
  private static final double TEXT_WIDTH = 770;

  private final RowHistoryViewModel model;

  @FXML private Label title;
  @FXML private ListView<RowHistoryViewModel.Change> events;
  @FXML private HBox foot;

  public RowHistoryView(RowHistoryViewModel model) {
    this.model = model;
    Views.load(this);
    title.setText(model.title());
    foot.getChildren().add(0, new JobProgress(model.job(), model::close));
    events.setItems(model.changes());
    events.setCellFactory(
        Views.cells(
            event -> {
              Hyperlink heading = new Hyperlink(event.goTo().label());
              heading.setOnAction(click -> event.goTo().run());
              Label description = Views.paragraph(event.description());
              description.setPrefWidth(TEXT_WIDTH);
              VBox entry = new VBox(2, heading, description);
              entry.setPadding(new Insets(6, 0, 6, 0));
              // A cell asks a group for its height as laid out, with the lines wrapped.
              return new Group(entry);
            }));
  }

  @FXML
  void close() {
    model.close();
  }
}
