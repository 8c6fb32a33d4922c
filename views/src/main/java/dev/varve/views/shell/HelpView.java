package dev.varve.views.shell;

import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** The keys that no menu lists, the version, and where the log is. */
final class HelpView extends VBox {
  private static final List<String> TOPICS =
      List.of("marks", "move", "timeline", "zoom", "grid", "column", "copy", "menu", "sql");

  private final Help help;

  @FXML private Label title;
  @FXML private GridPane keys;
  @FXML private Label log;

  HelpView(Help help) {
    this.help = help;
    Views.load(this);
    title.setText(help.title());
    String shortcut = System.getProperty("os.name").startsWith("Mac") ? "⌘" : "Ctrl";
    for (String topic : TOPICS) {
      Label name = Views.label(Texts.of("help." + topic), "text-muted");
      name.setMinWidth(USE_PREF_SIZE);
      keys.addRow(
          keys.getRowCount(), name, Views.paragraph(Texts.of("help." + topic + "Keys", shortcut)));
    }
    log.setText(Texts.of("help.log", help.log()));
  }

  @FXML
  void close() {
    help.close().run();
  }
}
