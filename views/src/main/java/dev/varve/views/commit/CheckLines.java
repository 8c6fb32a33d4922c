package dev.varve.views.commit;

import dev.varve.model.api.write.Check;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.List;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Checks and consents as lines of a dialog. */
public final class CheckLines {
  private CheckLines() {}

  public static HBox of(Check check) {
    if (check instanceof Check.Refusal refusal) {
      return line(Feather.X_OCTAGON, refusal.text() + " " + refusal.remedy(), "refused");
    }
    return check instanceof Check.Warning
        ? line(Feather.ALERT_TRIANGLE, check.text(), "warned")
        : line(Feather.CHECK, check.text(), "passed");
  }

  static List<HBox> of(List<Check> checks, Class<? extends Check> kind) {
    return checks.stream().filter(kind::isInstance).map(CheckLines::of).toList();
  }

  public static List<CheckBox> boxes(Consents consents) {
    return consents.offered().stream()
        .map(
            consent -> {
              CheckBox box =
                  new CheckBox(
                      switch (consent) {
                        case NO_CATALOG -> Texts.of("rollback.noCatalog");
                        case ROWS_ONLY -> Texts.of("rollback.rowsOnly");
                        case KEEP_PARTITION_COLUMNS -> Texts.of("rollback.keepColumns");
                      });
              box.setSelected(consents.given().contains(consent));
              box.setOnAction(event -> consents.set(consent, box.isSelected()));
              return box;
            })
        .toList();
  }

  static HBox line(Feather icon, String text, String style) {
    HBox line = new HBox(10, new StackPane(new FontIcon(icon)), Views.paragraph(text));
    line.setFillHeight(false);
    line.getStyleClass().addAll("check", style);
    return line;
  }
}
