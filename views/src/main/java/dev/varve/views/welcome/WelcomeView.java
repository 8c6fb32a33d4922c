package dev.varve.views.welcome;

import dev.varve.views.common.Views;
import java.util.List;
import javafx.beans.InvalidationListener;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Where to drop a table, the samples, and the recent list. */
public final class WelcomeView extends VBox {
  private final Opener opener;

  @FXML private Node openFolder;
  @FXML private Node recentSection;
  @FXML private VBox recent;

  public WelcomeView(Opener opener, ObservableList<String> recentTables) {
    this.opener = opener;
    Views.load(this);
    recentTables.addListener((InvalidationListener) changed -> showRecent(recentTables));
    showRecent(recentTables);
  }

  public void takeFocus() {
    openFolder.requestFocus();
  }

  @FXML
  void chooseFolder() {
    opener.chooseFolder();
  }

  @FXML
  void openSamples() {
    opener.openSamples();
  }

  @FXML
  void askForAddress() {
    opener.askForAddress();
  }

  @FXML
  void connect() {
    opener.connect();
  }

  @FXML
  void showSql() {
    opener.showSql();
  }

  private void showRecent(List<String> tables) {
    Views.show(recentSection, !tables.isEmpty());
    recent.getChildren().setAll(tables.stream().limit(5).map(this::entry).toList());
  }

  private Node entry(String table) {
    Hyperlink link = new Hyperlink(opener.nameOf(table));
    link.setMnemonicParsing(false);
    link.setMinWidth(USE_PREF_SIZE);
    link.setOnAction(event -> opener.open(List.of(table)));
    Label path = Views.label(table, "text-muted");
    path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    return new HBox(12, link, path);
  }
}
