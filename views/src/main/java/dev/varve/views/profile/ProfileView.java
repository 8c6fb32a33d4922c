package dev.varve.views.profile;

import dev.varve.views.chart.Bars;
import dev.varve.views.chart.BarsView;
import dev.varve.views.common.Bind;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Views;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The panel with a column's profile. */
public final class ProfileView extends VBox {
  private static final double CHART_HEIGHT = 76;

  @FXML private HBox head;
  @FXML private Label title;
  @FXML private Label status;
  @FXML private VBox chart;
  @FXML private VBox facts;
  @FXML private Label valuesTitle;
  @FXML private VBox values;
  @FXML private Label note;

  public ProfileView(ProfileViewModel model) {
    Views.load(this);
    head.getChildren().add(Views.closeButton(model::close));
    getChildren().add(2, new JobProgress(model.job(), model::close));
    title.textProperty().bind(model.title());
    status.textProperty().bind(model.status());
    Bind.children(
        chart,
        model
            .card()
            .map(
                card ->
                    card.histogram().bars().isEmpty()
                        ? List.<Bars>of()
                        : List.of(card.histogram())),
        bars -> new BarsView(bars, CHART_HEIGHT));
    Bind.children(facts, model.card().map(ProfileCard::facts), ProfileView::line);
    Bind.children(values, model.card().map(ProfileCard::values), ProfileView::line);
    Bind.shown(valuesTitle, Bindings.isNotEmpty(values.getChildren()));
    Bind.text(note, model.card().map(ProfileCard::note));
  }

  private static Node line(ProfileCard.Fact fact) {
    Label name = Views.label(fact.name(), "text-muted");
    name.setMinWidth(USE_PREF_SIZE);
    Label value = Views.label(fact.value());
    Bind.tooltip(value);
    return new HBox(8, name, Views.spacer(), value);
  }

  private static Node line(ProfileCard.Value value) {
    Label count = Views.label(value.count(), "text-muted");
    count.setMinWidth(USE_PREF_SIZE);
    Button pick = (Button) Views.control(value.pick());
    pick.getStyleClass().setAll("profile-value");
    pick.setMaxWidth(Double.MAX_VALUE);
    pick.setAlignment(Pos.CENTER_LEFT);
    Bind.tooltip(pick);
    HBox.setHgrow(pick, Priority.ALWAYS);
    HBox texts = new HBox(8, pick, count);
    texts.setAlignment(Pos.CENTER_LEFT);
    Region bar = new Region();
    bar.getStyleClass().add("profile-bar");
    StackPane line = new StackPane(bar, texts);
    line.setAlignment(Pos.CENTER_LEFT);
    bar.maxWidthProperty().bind(line.widthProperty().multiply(value.length()));
    count.setOnMouseClicked(event -> pick.fire());
    return line;
  }
}
