package dev.varve.views.grid;

import static dev.varve.views.common.Derived.derive;

import dev.varve.model.Words;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.ops.summary.SelectionSummary;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import dev.varve.views.common.ValueTexts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The count, sum, mean, minimum and maximum of a grid's selection. */
public final class SummaryViewModel {
  private static final int DIGITS_OF_A_MEAN = 4;

  private record Asked(Relation rows, List<Field> columns, long firstRow, long rowCount) {}

  private final GridViewModel grid;
  private final Context context;
  private final Job job;
  private final ObservableValue<Optional<Asked>> asked;
  private final StringProperty text = new SimpleStringProperty("");

  SummaryViewModel(GridViewModel grid, Context context) {
    this.grid = grid;
    this.context = context;
    this.job = context.newJob();
    this.asked = derive(this::selected, grid.cursor().selectionProperty());
    asked.subscribe(this::summarize);
  }

  /** Empty unless several cells are selected. */
  public ObservableValue<String> text() {
    return text;
  }

  private Optional<Asked> selected() {
    return grid.cursor()
        .selection()
        .filter(cells -> cells.rowCount() > 1 || cells.lastColumn() > cells.firstColumn())
        .flatMap(
            cells ->
                grid.result()
                    .map(
                        rows ->
                            new Asked(
                                rows,
                                grid.columns().subList(cells.firstColumn(), cells.lastColumn() + 1),
                                cells.firstRow(),
                                // To the last row, also where the number of rows is only an
                                // estimate.
                                cells.firstRow() + cells.rowCount() >= grid.rowCount()
                                    ? Rows.NO_LIMIT
                                    : cells.rowCount())));
  }

  private void summarize(Optional<Asked> wanted) {
    job.cancel();
    text.set(wanted.isPresent() ? Texts.of("summary.working") : "");
    wanted.ifPresent(
        cells ->
            job.start(
                progress ->
                    SelectionSummary.of(
                        cells.rows(),
                        cells.columns(),
                        cells.firstRow(),
                        cells.rowCount(),
                        progress),
                found ->
                    text.set(
                        describe(
                            found,
                            context.preferences().thousands().get()
                                && cells.columns().stream().noneMatch(ValueTexts::isIdLike))),
                failure -> text.set(failure.problem())));
  }

  private String describe(SelectionSummary found, boolean separated) {
    Function<@Nullable Number, String> number =
        value -> separated ? ValueTexts.grouped(plain(value)) : plain(value);
    String count = Texts.of("summary.count", Words.number(found.values()));
    return found.numbers() == 0
        ? count
        : Texts.of(
            "summary.figures",
            count,
            number.apply(found.sum()),
            number.apply(rounded(found.mean())),
            number.apply(found.min()),
            number.apply(found.max()));
  }

  private static String plain(@Nullable Number value) {
    return value == null
        ? "–"
        : ValueText.plain(
            DataType.Simple.DOUBLE,
            value instanceof Double real && Math.abs(real) >= 1e7 && Math.abs(real) < 1e18
                ? BigDecimal.valueOf(real)
                : value);
  }

  private static @Nullable Number rounded(@Nullable Number mean) {
    if (mean == null
        || !Double.isFinite(mean.doubleValue())
        || Math.abs(mean.doubleValue()) > 1e30) {
      return mean;
    }
    BigDecimal exact = new BigDecimal(mean.toString());
    int whole = Math.max(0, exact.precision() - exact.scale());
    return exact.round(new MathContext(whole + DIGITS_OF_A_MEAN)).stripTrailingZeros();
  }
}
