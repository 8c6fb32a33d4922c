package dev.varve.views.chart;

import static java.util.Objects.requireNonNull;

import dev.varve.views.common.Views;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import javafx.collections.FXCollections;
import javafx.scene.chart.Axis;
import javafx.scene.chart.BarChart;
import javafx.scene.chart.CategoryAxis;
import javafx.scene.chart.Chart;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.util.StringConverter;
import javafx.util.converter.NumberStringConverter;

/** Builds JavaFX's charts from points. */
public final class Charts {
  private static final int MOST_SYMBOLS = 80;
  private static final int MOST_LETTERS_ACROSS = 100;

  private Charts() {}

  public static Chart of(ChartData data) {
    NumberAxis y = numbers(data.yTitle(), data.kind() == ChartData.Kind.BAR);
    XYChart<?, Number> chart;
    if (data.scale() == ChartData.Scale.CATEGORY) {
      Map<String, String> labels = data.axisLabels();
      CategoryAxis x = new CategoryAxis(FXCollections.observableArrayList(labels.values()));
      x.setLabel(data.xTitle());
      x.setTickLabelRotation(
          labels.values().stream().mapToInt(String::length).max().orElse(0) * labels.size()
                  > MOST_LETTERS_ACROSS
              ? -65
              : 0);
      Function<ChartData.Point, String> place = point -> requireNonNull(labels.get(point.label()));
      chart =
          data.kind() == ChartData.Kind.BAR
              ? filled(bars(x, y, data), data.withEverySlot(), place)
              : filled(line(x, y, data), data, place);
    } else {
      NumberAxis x =
          data.scale() == ChartData.Scale.TIME ? times(data) : numbers(data.xTitle(), false);
      chart = filled(line(x, y, data), data, ChartData.Point::x);
    }
    chart.setAnimated(false);
    chart.setLegendVisible(data.lines().size() > 1);
    chart.setVerticalGridLinesVisible(false);
    chart.setMinSize(0, 0);
    chart.setAccessibleText(data.yTitle() + ", " + data.xTitle());
    return chart;
  }

  private static XYChart<String, Number> bars(CategoryAxis x, NumberAxis y, ChartData data) {
    BarChart<String, Number> bars = new BarChart<>(x, y);
    bars.setBarGap(0);
    bars.setCategoryGap(data.categories().size() > 40 ? 1 : 10);
    return bars;
  }

  private static <X> XYChart<X, Number> line(Axis<X> x, NumberAxis y, ChartData data) {
    LineChart<X, Number> line = new LineChart<>(x, y);
    line.setCreateSymbols(
        data.lines().stream().allMatch(each -> each.points().size() <= MOST_SYMBOLS));
    return line;
  }

  private static <X> XYChart<X, Number> filled(
      XYChart<X, Number> chart, ChartData data, Function<ChartData.Point, X> x) {
    chart.setAnimated(false);
    for (ChartData.Line line : data.lines()) {
      chart
          .getData()
          .add(
              new XYChart.Series<>(
                  line.name(),
                  FXCollections.observableArrayList(
                      line.points().stream()
                          .map(
                              point ->
                                  new XYChart.Data<X, Number>(
                                      x.apply(point), point.y(), point.text()))
                          .toList())));
    }
    Tooltip hover = Views.quickTooltip("");
    chart.setOnMouseMoved(
        event ->
            nearest(chart, event)
                .ifPresent(
                    text -> {
                      hover.setText(text);
                      hover.show(chart, event.getScreenX() + 16, event.getScreenY() + 16);
                    }));
    chart.setOnMouseExited(event -> hover.hide());
    chart.sceneProperty().subscribe(() -> hover.hide());
    hover.setConsumeAutoHidingEvents(false);
    return chart;
  }

  /** Distance across counts most, so that the whole of a bar or a column of points answers. */
  private static <X> Optional<String> nearest(XYChart<X, Number> chart, MouseEvent event) {
    double x = chart.getXAxis().sceneToLocal(event.getSceneX(), event.getSceneY()).getX();
    double y = chart.getYAxis().sceneToLocal(event.getSceneX(), event.getSceneY()).getY();
    ToDoubleFunction<XYChart.Data<X, Number>> across =
        point ->
            point.getNode() == null
                ? chart.getXAxis().getDisplayPosition(point.getXValue())
                : point.getNode().getBoundsInParent().getCenterX();
    return chart.getData().stream()
        .flatMap(series -> series.getData().stream())
        .filter(point -> !point.getExtraValue().equals(""))
        .min(
            Comparator.comparingDouble(
                point ->
                    1000 * Math.abs(Math.rint(across.applyAsDouble(point)) - x)
                        + Math.abs(chart.getYAxis().getDisplayPosition(point.getYValue()) - y)))
        .map(point -> (String) point.getExtraValue());
  }

  private static NumberAxis numbers(String title, boolean fromZero) {
    NumberAxis axis = new NumberAxis();
    axis.setLabel(title);
    axis.setForceZeroInRange(fromZero);
    axis.setMinorTickVisible(false);
    axis.setTickLabelFormatter(
        labels(
            value ->
                new DecimalFormat("#,##0.#########", DecimalFormatSymbols.getInstance(Locale.US))
                    .format(value)));
    return axis;
  }

  private static NumberAxis times(ChartData data) {
    TimeTicks ticks = TimeTicks.over(data);
    NumberAxis axis = new NumberAxis(data.xTitle(), ticks.from(), ticks.to(), ticks.step());
    axis.setMinorTickVisible(false);
    axis.setTickLabelFormatter(labels(ticks::label));
    return axis;
  }

  private static StringConverter<Number> labels(DoubleFunction<String> label) {
    return new NumberStringConverter() {
      @Override
      public String toString(Number value) {
        return label.apply(value.doubleValue());
      }
    };
  }
}
