package dev.varve.views.chart;

import static java.util.stream.Collectors.joining;

import dev.varve.model.VarveException;
import dev.varve.model.storage.SafeFiles;
import dev.varve.model.types.Field;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Host;
import dev.varve.views.common.Job;
import dev.varve.views.common.RowSource;
import dev.varve.views.common.Texts;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javax.imageio.ImageIO;

/** A query's result as a line or bar chart. It is drawn from all rows that the filter leaves. */
public final class ResultChartViewModel {
  private static final Host.FileKind PICTURE = new Host.FileKind("PNG", "png");

  private final ObservableValue<Optional<RowSource>> source;
  private final Context context;
  private final Job reading;
  private final BooleanProperty shown = new SimpleBooleanProperty();
  private final ObjectProperty<Optional<ChartPlan>> plan =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<ChartData>> data =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty message = new SimpleStringProperty("");
  private List<Field> columns = List.of();

  public ResultChartViewModel(ObservableValue<Optional<RowSource>> source, Context context) {
    this.source = source;
    this.context = context;
    this.reading = context.newJob();
    source.subscribe((was, is) -> draw());
    shown.subscribe((was, is) -> draw());
  }

  public BooleanProperty shown() {
    return shown;
  }

  public ObservableValue<Optional<ChartData>> data() {
    return data;
  }

  /** Why there is no chart, or what it leaves out. */
  public ObservableValue<String> message() {
    return message;
  }

  public ObservableValue<ChartData.Kind> kind() {
    return plan.map(now -> now.map(ChartPlan::kind).orElse(ChartData.Kind.BAR));
  }

  public void choose(ChartData.Kind kind) {
    change(now -> new ChartPlan(kind, now.x(), now.ys(), now.split()));
  }

  public ObservableValue<String> xText() {
    return plan.map(now -> Texts.of("chart.x", now.map(chosen -> chosen.x().name()).orElse("")));
  }

  public ObservableValue<String> yText() {
    return plan.map(
        now ->
            Texts.of(
                "chart.y",
                now.stream()
                    .flatMap(chosen -> chosen.ys().stream())
                    .map(Field::name)
                    .collect(joining(", "))));
  }

  public ObservableValue<String> splitText() {
    return plan.map(
        now ->
            Texts.of(
                "chart.split",
                now.flatMap(ChartPlan::split).map(Field::name).orElse(Texts.of("find.noValue"))));
  }

  public List<Action> xChoices() {
    return choices(
        column -> true,
        now -> List.of(now.x()),
        (now, column) -> new ChartPlan(now.kind(), column, now.ys(), now.split()));
  }

  public List<Action> yChoices() {
    return choices(
        column -> column.type().isNumeric(),
        ChartPlan::ys,
        (now, column) -> {
          List<Field> ys =
              columns.stream()
                  .filter(other -> now.ys().contains(other) != other.equals(column))
                  .toList();
          return ys.isEmpty() ? now : new ChartPlan(now.kind(), now.x(), ys, now.split());
        });
  }

  public List<Action> splitChoices() {
    return choices(
        column -> true,
        now -> now.split().stream().toList(),
        (now, column) ->
            new ChartPlan(
                now.kind(),
                now.x(),
                now.ys(),
                Optional.of(column).filter(other -> !now.split().equals(Optional.of(other)))));
  }

  /**
   * @param pixels as ARGB, row by row
   */
  public void savePicture(int width, int height, int[] pixels) {
    context
        .host()
        .chooseFileToSave("chart", PICTURE)
        .ifPresent(
            file ->
                context
                    .newJob()
                    .start(
                        progress -> {
                          BufferedImage image =
                              new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
                          image.setRGB(0, 0, width, height, pixels, 0, width);
                          try {
                            SafeFiles.replace(
                                file,
                                draft -> ImageIO.write(image, PICTURE.extension(), draft.toFile()));
                          } catch (IOException e) {
                            throw VarveException.explain(
                                e, Texts.of("console.unwritable", file), "");
                          }
                          return Texts.of("grid.exported", file);
                        },
                        context::tell,
                        context::report));
  }

  private List<Action> choices(
      Predicate<Field> offered,
      Function<ChartPlan, List<Field>> chosen,
      BiFunction<ChartPlan, Field, ChartPlan> pick) {
    return plan.get().stream()
        .flatMap(
            now ->
                columns.stream()
                    .filter(offered)
                    .map(
                        column ->
                            Action.toggle(
                                column.name(),
                                chosen.apply(now).contains(column),
                                on -> change(old -> pick.apply(old, column)))))
        .toList();
  }

  private void change(UnaryOperator<ChartPlan> change) {
    plan.set(plan.get().map(change));
    draw();
  }

  private void draw() {
    reading.cancel();
    data.set(Optional.empty());
    message.set("");
    RowSource rows = source.getValue().orElse(null);
    if (!shown.get() || rows == null || rows.relation().schema().columns().isEmpty()) {
      return;
    }
    // The user's choices last through runs of a query with the same columns.
    if (!columns.equals(rows.relation().schema().columns())) {
      columns = rows.relation().schema().columns();
      plan.set(ChartPlan.guess(columns));
    }
    plan.get()
        .ifPresentOrElse(
            chosen ->
                reading.start(
                    progress -> chosen.read(rows, progress),
                    found -> {
                      data.set(Optional.of(found).filter(unused -> !found.lines().isEmpty()));
                      message.set(found.lines().isEmpty() ? Texts.of("chart.empty") : found.note());
                    },
                    failure -> message.set(failure.inOneLine())),
            () -> message.set(Texts.of("chart.noNumbers")));
  }
}
