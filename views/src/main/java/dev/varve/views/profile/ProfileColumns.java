package dev.varve.views.profile;

import dev.varve.model.types.Field;
import dev.varve.views.chart.BarsView;
import dev.varve.views.common.Bind;
import dev.varve.views.common.JobProgress;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TreeTableCell;
import javafx.scene.control.TreeTableColumn;
import org.jspecify.annotations.Nullable;

/** The columns that show small profiles in a list of fields. */
public final class ProfileColumns {
  public static final double LINE_HEIGHT = 48;
  private static final double CHART_HEIGHT = 26;

  private ProfileColumns() {}

  public static List<TreeTableColumn<Field, ?>> of(
      SmallProfilesViewModel model, double figureWidth) {
    return List.of(
        column("profile.nulls", figureWidth, model, profile -> text(profile.nulls())),
        column("profile.distinct", figureWidth + 24, model, profile -> text(profile.distinct())),
        column("profile.values", 280, model, profile -> new BarsView(profile.bars(), CHART_HEIGHT)),
        column("profile.range", 220, model, profile -> text(profile.range())));
  }

  /** Its progress, and where the table is large, the link that starts it. */
  public static List<Node> controls(SmallProfilesViewModel model) {
    Hyperlink start = new Hyperlink();
    start.setId("start-profiles");
    Bind.offer(start, model.offer());
    return List.of(start, new JobProgress(model.job(), model::cancel));
  }

  private static Node text(String text) {
    Label label = Views.label(text, "profile-figure");
    if (!text.isEmpty()) {
      Bind.tooltip(label);
    }
    return label;
  }

  private static TreeTableColumn<Field, SmallProfile> column(
      String title, double width, SmallProfilesViewModel model, Function<SmallProfile, Node> view) {
    TreeTableColumn<Field, SmallProfile> column = new TreeTableColumn<>(Texts.of(title));
    column.setPrefWidth(width);
    column.setMinWidth(Math.min(width, 130));
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(cell -> model.of(cell.getValue().getValue()));
    column.setCellFactory(
        unused ->
            new TreeTableCell<>() {
              @Override
              protected void updateItem(@Nullable SmallProfile profile, boolean empty) {
                super.updateItem(profile, empty);
                setGraphic(empty || profile == null ? null : view.apply(profile));
              }
            });
    return column;
  }
}
