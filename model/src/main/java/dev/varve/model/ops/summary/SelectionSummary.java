package dev.varve.model.ops.summary;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.rows.RowRange;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a block of cells.
 *
 * @param values how many cells are not null
 * @param numbers how many of those are numbers; without one, the other figures are null
 * @param sum an exact BigDecimal, or a Double if a float or a double went into it
 * @param min a cell's own value; NaN is neither least nor greatest
 */
public record SelectionSummary(
    long values, long numbers, @Nullable Number sum, @Nullable Number min, @Nullable Number max) {
  private static final int COLUMNS_A_PASS = 250;
  private static final int MORE_DIGITS_OF_A_MEAN = 8;
  private static final SelectionSummary EMPTY = new SelectionSummary(0, 0, null, null, null);

  /**
   * @param shown the rows in the order in which they are numbered
   * @param rowCount may reach past the end, as {@link Rows#NO_LIMIT} does
   */
  public static SelectionSummary of(
      Relation shown, List<Field> columns, long firstRow, long rowCount, Progress progress) {
    SelectionSummary total = EMPTY;
    for (int from = 0; from < columns.size(); from += COLUMNS_A_PASS) {
      List<Field> some = columns.subList(from, Math.min(columns.size(), from + COLUMNS_A_PASS));
      total =
          total.plus(
              new RowRange(some, firstRow, rowCount)
                  .query(shown, progress, (engine, table) -> read(engine, table, some)));
    }
    return total;
  }

  /** Of the sum's class. A BigDecimal is rounded to eight more digits than the sum has. */
  public @Nullable Number mean() {
    if (sum instanceof BigDecimal exact) {
      return exact.divide(
          BigDecimal.valueOf(numbers), new MathContext(exact.precision() + MORE_DIGITS_OF_A_MEAN));
    }
    if (sum == null || !isFinite(sum)) {
      return sum;
    }
    return written(sum).divide(BigDecimal.valueOf(numbers), MathContext.DECIMAL128).doubleValue();
  }

  private static SelectionSummary read(Engine engine, String table, List<Field> columns) {
    List<String> figures = new ArrayList<>();
    List<Field> result = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.get(i);
      String name = "c" + i;
      figures.add("count(" + name + ")");
      result.add(Field.of(0, "count", DataType.Simple.LONG));
      if (column.type().isNumeric()) {
        String ordered =
            column.type().isFloating()
                ? "CASE WHEN NOT isnan(%1$s) THEN %1$s END".formatted(name)
                : name;
        figures.addAll(
            List.of(
                Sums.unbounded(name, column.type()),
                "min(" + ordered + ")",
                "max(" + ordered + ")"));
        result.addAll(List.of(Field.of(0, "sum", DataType.Simple.STRING), column, column));
      }
    }
    Iterator<@Nullable Object> row =
        engine
            .query("SELECT " + String.join(", ", figures) + " FROM " + table, result)
            .get(0)
            .iterator();
    SelectionSummary total = EMPTY;
    for (Field column : columns) {
      long count = (Long) requireNonNull(row.next());
      if (column.type().isNumeric()) {
        Number sum =
            row.next() instanceof String text && count > 0 ? Sums.parse(text, column.type()) : null;
        total =
            total.plus(
                new SelectionSummary(count, count, sum, (Number) row.next(), (Number) row.next()));
      } else {
        total = total.plus(new SelectionSummary(count, 0, null, null, null));
      }
    }
    return total;
  }

  private SelectionSummary plus(SelectionSummary other) {
    return new SelectionSummary(
        values + other.values,
        numbers + other.numbers,
        merge(sum, other.sum, SelectionSummary::add),
        merge(min, other.min, BinaryOperator.minBy(SelectionSummary::compare)),
        merge(max, other.max, BinaryOperator.maxBy(SelectionSummary::compare)));
  }

  private static @Nullable Number merge(
      @Nullable Number one, @Nullable Number other, BinaryOperator<Number> both) {
    return one == null ? other : other == null ? one : both.apply(one, other);
  }

  private static Number add(Number one, Number other) {
    if (!isFinite(one) || !isFinite(other)) {
      return one.doubleValue() + other.doubleValue();
    }
    BigDecimal sum = written(one).add(written(other));
    return one instanceof Double || other instanceof Double ? (Number) sum.doubleValue() : sum;
  }

  private static int compare(Number one, Number other) {
    return isFinite(one) && isFinite(other)
        ? written(one).compareTo(written(other))
        : Double.compare(one.doubleValue(), other.doubleValue());
  }

  private static boolean isFinite(Number number) {
    return Double.isFinite(number.doubleValue());
  }

  private static BigDecimal written(Number number) {
    return new BigDecimal(ValueText.plain(DataType.Simple.DOUBLE, number));
  }
}
