package dev.varve.views.chart;

import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.Bind;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.transform.Transform;

/** A chart, with the choice of its kind and its columns. */
public final class ResultChartView extends VBox {
  private static final double PICTURE_SCALE = 2;

  private final ResultChartViewModel model;
  @FXML private ToggleButton line;
  @FXML private ToggleButton bar;
  @FXML private MenuButton x;
  @FXML private MenuButton y;
  @FXML private MenuButton split;
  @FXML private Button save;
  @FXML private Label message;
  @FXML private StackPane canvas;

  public ResultChartView(ResultChartViewModel model) {
    this.model = model;
    Views.load(this);
    Bind.choice(line, model.kind(), ChartData.Kind.LINE, model::choose);
    Bind.choice(bar, model.kind(), ChartData.Kind.BAR, model::choose);
    x.textProperty().bind(model.xText());
    y.textProperty().bind(model.yText());
    split.textProperty().bind(model.splitText());
    ActionMenus.fill(x, model::xChoices);
    ActionMenus.fill(y, model::yChoices);
    ActionMenus.fill(split, model::splitChoices);
    save.disableProperty().bind(model.data().map(Optional::isEmpty));
    Bind.text(message, model.message());
    Bind.children(canvas, model.data().map(data -> data.stream().toList()), Charts::of);
  }

  /** The button that shows the chart in place of the rows. */
  public static Node toggle(ResultChartViewModel model) {
    ToggleButton button = new ToggleButton(Texts.of("chart.title"));
    button.setId("chart");
    button.setMinWidth(USE_PREF_SIZE);
    button.selectedProperty().bindBidirectional(model.shown());
    return button;
  }

  @FXML
  void save() {
    SnapshotParameters enlarged = new SnapshotParameters();
    enlarged.setTransform(Transform.scale(PICTURE_SCALE, PICTURE_SCALE));
    WritableImage image = canvas.snapshot(enlarged, null);
    int width = (int) image.getWidth();
    int height = (int) image.getHeight();
    int[] pixels = new int[width * height];
    image
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    model.savePicture(width, height, pixels);
  }
}
