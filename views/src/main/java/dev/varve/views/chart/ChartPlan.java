package dev.varve.views.chart;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Infinity;
import dev.varve.views.common.RowSource;
import dev.varve.views.common.Texts;
import dev.varve.views.common.ValueTexts;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns are drawn, and how.
 *
 * @param split a column whose values each get a line of their own
 */
record ChartPlan(ChartData.Kind kind, Field x, List<Field> ys, Optional<Field> split) {
  static final int MOST_POINTS = 5_000;
  static final int MOST_CATEGORIES = 200;
  static final int MOST_LINES = 8;
  private static final int DAY = 86_400;

  /** The first column across, the first other number up, and lines for a text between them. */
  static Optional<ChartPlan> guess(List<Field> columns) {
    List<Field> others = columns.stream().skip(1).toList();
    List<Field> numbers =
        others.stream()
            .filter(column -> column.type().isNumeric())
            .sorted(Comparator.comparing(ValueTexts::isIdLike))
            .toList();
    return numbers.stream()
        .findFirst()
        .map(
            y ->
                new ChartPlan(
                    scaleOf(columns.get(0)) == ChartData.Scale.CATEGORY
                        ? ChartData.Kind.BAR
                        : ChartData.Kind.LINE,
                    columns.get(0),
                    List.of(y),
                    others.stream()
                        .filter(
                            column -> columns.size() == 3 && column.type().is(DataType.Kind.STRING))
                        .findFirst()));
  }

  /**
   * Does I/O. Rows that do not fit are refused, since a chart of some would pass for one of all.
   */
  ChartData read(RowSource rows, Progress progress) {
    List<Field> wanted =
        Stream.of(List.of(x), ys, split.stream().toList())
            .flatMap(List::stream)
            .distinct()
            .toList();
    List<List<@Nullable Object>> read = new ArrayList<>();
    try (RowCursor cursor =
        Rows.stream(
            rows.relation(),
            new Query(wanted, rows.filter(), List.of(), rows.zone()),
            0,
            MOST_POINTS + 1,
            progress)) {
      cursor.drain(read::add);
    }
    requireAtMost(read.size(), MOST_POINTS, "chart.tooManyRows");
    ChartData.Scale scale = kind == ChartData.Kind.BAR ? ChartData.Scale.CATEGORY : scaleOf(x);
    Map<String, Integer> categories = new HashMap<>();
    Map<String, Map<String, ChartData.Point>> lines = new LinkedHashMap<>();
    long leftOut = 0;
    for (List<@Nullable Object> row : read) {
      String label = ValueTexts.line(x, row.get(0), rows.zone());
      double across =
          scale == ChartData.Scale.CATEGORY
              ? categories.computeIfAbsent(label, unused -> categories.size())
              : number(row.get(0), rows.zone());
      for (Field y : ys) {
        Object value = row.get(wanted.indexOf(y));
        String name =
            split
                .map(
                    by ->
                        ValueTexts.line(by, row.get(wanted.indexOf(by)), rows.zone())
                            + (ys.size() > 1 ? " · " + y.name() : ""))
                .orElse(y.name());
        ChartData.Point point =
            new ChartData.Point(
                label,
                across,
                number(value, rows.zone()),
                label + "\n" + name + ": " + ValueTexts.line(y, value, rows.zone()));
        if (!Double.isFinite(point.x()) || !Double.isFinite(point.y())) {
          leftOut++;
        } else if (lines.computeIfAbsent(name, unused -> new LinkedHashMap<>()).put(label, point)
            != null) {
          throw new VarveException(
              Texts.of("chart.repeated", x.name(), label), Texts.of("chart.aggregate"));
        }
      }
    }
    requireAtMost(categories.size(), MOST_CATEGORIES, "chart.tooManyBars");
    requireAtMost(lines.size(), MOST_LINES, "chart.tooManyLines");
    return new ChartData(
        kind,
        x.name(),
        ys.stream().map(Field::name).collect(joining(", ")),
        scale,
        lines.entrySet().stream()
            .map(
                line ->
                    new ChartData.Line(
                        line.getKey(),
                        line.getValue().values().stream()
                            .sorted(Comparator.comparingDouble(ChartData.Point::x))
                            .toList()))
            .toList(),
        leftOut == 0 ? "" : Texts.of("chart.leftOut", Texts.count(leftOut, "value")));
  }

  private static ChartData.Scale scaleOf(Field column) {
    if (column.type() instanceof DataType.Timestamp || column.type().is(DataType.Kind.DATE)) {
      return ChartData.Scale.TIME;
    }
    return column.type().isNumeric() ? ChartData.Scale.NUMBER : ChartData.Scale.CATEGORY;
  }

  /** NaN for what has no place on an axis. */
  private static double number(@Nullable Object value, ZoneId zone) {
    if (value == null || Infinity.inSql(value).isPresent()) {
      return Double.NaN;
    }
    if (value instanceof Instant instant) {
      return number(LocalDateTime.ofInstant(instant, zone), zone);
    }
    if (value instanceof LocalDateTime time) {
      return (double) time.toEpochSecond(ZoneOffset.UTC)
          + time.get(ChronoField.NANO_OF_SECOND) / 1e9;
    }
    return value instanceof LocalDate day
        ? (double) day.toEpochDay() * DAY
        : ((Number) value).doubleValue();
  }

  private static void requireAtMost(int count, int most, String problem) {
    if (count > most) {
      throw new VarveException(Texts.of(problem, Words.number(most)), Texts.of("chart.aggregate"));
    }
  }
}
