package dev.varve.views.snapshot;

import dev.varve.model.Words;
import dev.varve.model.api.table.TableFile;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.snapshot.SnapshotViewModel.Fact;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionModel;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;

/** The summary beside the list of files. */
public final class SnapshotView extends HBox {
  @FXML private ListView<Fact> facts;
  @FXML private TableView<TableFile> files;
  @FXML private Label filesPlaceholder;

  public SnapshotView(SnapshotViewModel model) {
    Views.load(this);
    facts.setItems(model.facts());
    facts.setCellFactory(Views.cells(SnapshotView::line));
    facts.setContextMenu(copyMenu(facts.getSelectionModel(), fact -> model.copy(fact.value())));
    TableColumn<TableFile, String> partition =
        column(Texts.of("snapshot.partition"), 110, TableFile::partition, text -> text);
    partition
        .visibleProperty()
        .bind(model.files().map(all -> all.stream().anyMatch(file -> !file.partition().isEmpty())));
    files
        .getColumns()
        .setAll(
            List.of(
                column(
                    Texts.of("snapshot.file"), 260, TableFile::path, path -> path, "path-column"),
                column(
                    Texts.of("snapshot.content"),
                    130,
                    file -> file.content() + ", " + file.format(),
                    text -> text),
                partition,
                column(
                    Texts.of("snapshot.records"),
                    90,
                    TableFile::records,
                    records -> records < 0 ? "" : Words.number(records),
                    "number-column"),
                column(
                    Texts.of("snapshot.size"),
                    90,
                    TableFile::bytes,
                    Words::size,
                    "number-column")));
    files.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    files.setContextMenu(copyMenu(files.getSelectionModel(), file -> model.copy(file.path())));
    model
        .files()
        .addListener((property, was, is) -> files.setItems(FXCollections.observableArrayList(is)));
    files.setItems(FXCollections.observableArrayList(model.files().getValue()));
    filesPlaceholder.textProperty().bind(model.filesPlaceholder());
  }

  private static Node line(Fact fact) {
    Label name = Views.paragraph(fact.name(), "text-muted");
    name.setMinWidth(140);
    name.setMaxWidth(140);
    Label value = Views.paragraph(fact.value());
    value.setMaxWidth(220);
    return new HBox(8, name, value);
  }

  private static <T> ContextMenu copyMenu(SelectionModel<T> selection, Consumer<T> copy) {
    return new ContextMenu(
        Views.menuItem(
            Texts.of("grid.copy"),
            () -> Optional.ofNullable(selection.getSelectedItem()).ifPresent(copy)));
  }

  /** Sorts by the value, and shows its text. */
  private static <T> TableColumn<TableFile, T> column(
      String title,
      double width,
      Function<TableFile, T> value,
      Function<T, String> text,
      String... styles) {
    TableColumn<TableFile, T> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.getStyleClass().addAll(styles);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(value.apply(cell.getValue())));
    column.setCellFactory(
        unused ->
            new TableCell<>() {
              @Override
              protected void updateItem(T item, boolean empty) {
                super.updateItem(item, empty);
                setText(empty || item == null ? null : text.apply(item));
              }
            });
    return column;
  }
}
