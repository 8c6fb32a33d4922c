package dev.varve.views.findings;

import dev.varve.views.chart.ChartData;
import dev.varve.views.chart.Charts;
import dev.varve.views.common.Bind;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Views;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The list of findings beside the one that is chosen. */
public final class FindingsView extends VBox {
  @FXML private HBox head;
  @FXML private Label status;
  @FXML private Hyperlink goOn;
  @FXML private ListView<FindingTexts> list;
  @FXML private VBox detail;
  @FXML private Label headline;
  @FXML private Label evidence;
  @FXML private FlowPane actions;
  @FXML private Label chartTitle;
  @FXML private StackPane chart;

  public FindingsView(FindingsViewModel model) {
    Views.load(this);
    status.textProperty().bind(model.status());
    Bind.offer(goOn, model.goOn());
    head.getChildren().add(new JobProgress(model.job(), model.job()::cancel));
    ObservableValue<Optional<FindingTexts>> current = model.current();
    list.setCellFactory(Views.cells(FindingsView::card));
    Bind.follow(
        this,
        model.list(),
        all -> {
          list.setItems(FXCollections.observableArrayList(all));
          current.getValue().ifPresent(list.getSelectionModel()::select);
        });
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe((was, is) -> Optional.ofNullable(is).ifPresent(model::choose));
    Stream.of(list, detail)
        .forEach(part -> part.visibleProperty().bind(current.map(Optional::isPresent)));
    headline
        .textProperty()
        .bind(current.map(shown -> shown.map(FindingTexts::headline).orElse("")));
    evidence
        .textProperty()
        .bind(
            current.map(
                shown ->
                    shown.map(found -> found.evidence() + ".\n" + found.standing()).orElse("")));
    Bind.children(actions, model.actions(), Views::control);
    Bind.text(
        chartTitle,
        current.map(shown -> shown.flatMap(FindingTexts::chart).map(ChartData::note).orElse("")));
    Bind.children(
        chart,
        current.map(shown -> shown.flatMap(FindingTexts::chart).stream().toList()),
        Charts::of);
  }

  private static Node card(FindingTexts finding) {
    Region dot = new Region();
    dot.getStyleClass().addAll("finding-dot", finding.weight().name().toLowerCase(Locale.ROOT));
    VBox lines =
        new VBox(
            Views.label(finding.headline(), "text-bold"),
            Views.label(finding.evidence(), "entry-detail"),
            Views.label(finding.origin(), "entry-detail"));
    lines.setMinWidth(0);
    lines.setAlignment(Pos.CENTER_LEFT);
    HBox card = new HBox(10, dot, lines);
    card.setAlignment(Pos.CENTER_LEFT);
    return card;
  }
}
