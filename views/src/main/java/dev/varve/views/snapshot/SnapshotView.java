package dev.varve.views.snapshot;

import static dev.varve.views.common.Derived.constant;

import dev.varve.views.common.Action;
import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Bind;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.snapshot.SnapshotViewModel.Fact;
import dev.varve.views.snapshot.SnapshotViewModel.Listing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The summary beside the list of files or of partitions. */
public final class SnapshotView extends HBox {
  private static final PseudoClass MISSING = PseudoClass.getPseudoClass("missing");
  private static final int FOLDED_LENGTH = 240;
  private static final double NAME_WIDTH = 165;

  private final SnapshotViewModel model;
  @FXML private VBox facts;
  @FXML private ToggleButton filesButton;
  @FXML private ToggleButton partitionsButton;
  @FXML private Label warning;
  @FXML private Hyperlink look;
  @FXML private TableView<FileLine> files;
  @FXML private Label placeholder;

  public SnapshotView(SnapshotViewModel model) {
    this.model = model;
    Views.load(this);
    Bind.children(facts, model.facts(), this::line);
    filesButton.textProperty().bind(model.filesTitle());
    Bind.text(partitionsButton, model.partitionsTitle());
    Bind.choice(filesButton, model.listing(), Listing.FILES, model::choose);
    Bind.choice(partitionsButton, model.listing(), Listing.PARTITIONS, model::choose);
    Bind.text(warning, model.warning());
    Bind.offer(look, model.lookForMissing());
    TableColumn<FileLine, FileLine> name =
        column(
            "snapshot.file",
            260,
            FileLine::name,
            Comparator.comparing(FileLine::name),
            "path-column");
    name.textProperty()
        .bind(
            model
                .listing()
                .map(
                    listing ->
                        Texts.of(
                            listing == Listing.FILES ? "snapshot.file" : "snapshot.partition")));
    TableColumn<FileLine, FileLine> partition =
        column(
            "snapshot.partition",
            130,
            FileLine::partition,
            Comparator.comparing(FileLine::partition));
    partition
        .visibleProperty()
        .bind(partitionsButton.visibleProperty().and(filesButton.selectedProperty()));
    files
        .getColumns()
        .setAll(
            List.of(
                name,
                column(
                    "snapshot.content",
                    130,
                    FileLine::content,
                    Comparator.comparing(FileLine::content)),
                partition,
                column(
                    "snapshot.records",
                    90,
                    FileLine::recordsText,
                    Comparator.comparingLong(FileLine::records),
                    "number-column"),
                column(
                    "snapshot.size",
                    90,
                    FileLine::sizeText,
                    Comparator.comparingLong(FileLine::bytes),
                    "number-column")));
    files.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    files.setOnContextMenuRequested(
        event ->
            Optional.ofNullable(files.getSelectionModel().getSelectedItem())
                .ifPresent(line -> offerCopy(line.name(), event)));
    Bind.follow(
        this, model.lines(), lines -> files.setItems(FXCollections.observableArrayList(lines)));
    placeholder.textProperty().bind(model.placeholder());
  }

  private Node line(Fact fact) {
    Label name = Views.paragraph(fact.name(), "text-muted");
    name.setMinWidth(NAME_WIDTH);
    name.setMaxWidth(NAME_WIDTH);
    Label value = Views.paragraph(fact.value());
    VBox right = new VBox(value);
    if (fact.value().length() > FOLDED_LENGTH) {
      value.setText(fact.value().substring(0, FOLDED_LENGTH) + "…");
      Hyperlink more = new Hyperlink(Texts.of("grid.showAll"));
      more.setOnAction(
          event -> {
            value.setText(fact.value());
            right.getChildren().remove(more);
          });
      right.getChildren().add(more);
    }
    HBox line = new HBox(8, name, right);
    line.setOnContextMenuRequested(event -> offerCopy(fact.value(), event));
    return line;
  }

  private void offerCopy(String text, ContextMenuEvent event) {
    ActionMenus.popUp(
        List.of(Action.of(Texts.of("grid.copy"), () -> model.copy(text))),
        this,
        event.getScreenX(),
        event.getScreenY());
  }

  private static TableColumn<FileLine, FileLine> column(
      String title,
      double width,
      Function<FileLine, String> text,
      Comparator<FileLine> order,
      String... styles) {
    TableColumn<FileLine, FileLine> column = new TableColumn<>(Texts.of(title));
    column.setPrefWidth(width);
    column.getStyleClass().addAll(styles);
    column.setComparator(order);
    column.setCellValueFactory(cell -> constant(cell.getValue()));
    column.setCellFactory(
        unused -> {
          TableCell<FileLine, FileLine> cell =
              new TableCell<>() {
                @Override
                protected void updateItem(@Nullable FileLine line, boolean empty) {
                  super.updateItem(line, empty);
                  setText(empty || line == null ? null : text.apply(line));
                  pseudoClassStateChanged(MISSING, !empty && line != null && line.missing() > 0);
                }
              };
          Views.showWholeOnHover(cell);
          return cell;
        });
    return column;
  }
}
