package dev.varve.model.ops.summary;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.AwkwardValues;
import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.HeldRows;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class SelectionSummaryTest {
  private static final int ROWS_A_FILE = 12_000;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void theFiguresAreThoseOfTheRowsAsShown(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    table.append(row(-1, "gone"), row(-2, "kept"));
    table.delete(-1, row(-2, "kept"));
    Random random = new Random(7);
    for (int file = 0; file < 3; file++) {
      table.append(
          random
              .ints(ROWS_A_FILE)
              .mapToObj(id -> row(id, id % 3 == 0 ? null : "x"))
              .toArray(List<?>[]::new));
    }
    Version head = table.open().resolve(Selector.LATEST);
    Query sorted =
        Query.all(head.schema())
            .where(Filter.parse("id % 7 <> 0", head.schema()))
            .orderBy(List.of(new SortKey(head.schema().column("id").id(), true)));

    try (HeldRows growing = Rows.hold(head, sorted, new Progress());
        HeldRows stored = Rows.hold(Read.byLibrary(head), sorted, new Progress())) {
      for (Relation shown : List.of(head, growing, stored)) {
        List<List<Object>> rows = Read.rows(shown == growing ? stored : shown);
        for (long[] range :
            new long[][] {
              {0, rows.size()},
              {0, Rows.NO_LIMIT},
              {3, 2},
              {0, 2_000},
              {5_000, 25_000},
              {7, Rows.NO_LIMIT}
            }) {
          List<List<Object>> cells = rows.stream().skip(range[0]).limit(range[1]).toList();
          IntSummaryStatistics ids =
              cells.stream().mapToInt(row -> (Integer) row.get(0)).summaryStatistics();
          long names = cells.stream().filter(row -> row.get(1) != null).count();

          assertThat(
                  SelectionSummary.of(
                      shown, shown.schema().columns(), range[0], range[1], new Progress()))
              .isEqualTo(
                  new SelectionSummary(
                      ids.getCount() + names,
                      ids.getCount(),
                      BigDecimal.valueOf(ids.getSum()),
                      ids.getMin(),
                      ids.getMax()));
        }
      }
    }
  }

  static Stream<Relation> exactColumns() {
    return AwkwardValues.columns()
        .filter(rows -> rows.schema().columns().get(0).type().isNumeric())
        .filter(rows -> !rows.schema().columns().get(0).type().isFloating());
  }

  @ParameterizedTest
  @MethodSource("exactColumns")
  void integersAndDecimalsAddUpExactly(Relation rows) {
    assertThat(whole(rows).sum())
        .isEqualTo(
            Read.rows(rows).stream()
                .skip(1)
                .map(row -> new BigDecimal(row.get(0).toString()))
                .reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  @Test
  void floatingNumbersAddUpAsTheyAreWritten() {
    DataType floats = new DataType.Simple("float", DataType.Kind.FLOAT);
    DataType doubles = DataType.Simple.DOUBLE;
    double infinity = Double.POSITIVE_INFINITY;

    assertThat(whole(AwkwardValues.column(doubles, 0.1, 0.1)))
        .isEqualTo(new SelectionSummary(3, 3, 0.3, 0.1, 0.1));
    assertThat(whole(AwkwardValues.column(floats, 0.1f, 0.1f)).mean()).isEqualTo(0.1);
    assertThat(whole(AwkwardValues.column(doubles, 1e-9, 1e20)).sum()).isEqualTo(2e20);
    assertThat(whole(AwkwardValues.column(doubles, infinity, 1.0)))
        .isEqualTo(new SelectionSummary(3, 3, infinity, 1.0, infinity));
    assertThat(whole(AwkwardValues.column(floats, 2f, Float.NaN)))
        .isEqualTo(new SelectionSummary(3, 3, Double.NaN, 2f, 2f));
  }

  @Test
  void columnsOfDifferentTypesAreComparedExactly() {
    long large = (1L << 53) + 1;
    Relation rows =
        AwkwardValues.relation(
            List.of(
                Field.of(1, "a", new DataType.Decimal(20, 1)),
                Field.of(2, "b", DataType.Simple.LONG),
                Field.of(3, "c", DataType.Simple.DOUBLE),
                Field.of(4, "d", new DataType.Decimal(38, 2))),
            List.of(row(new BigDecimal("9007199254740992.5"), large, null, null)));

    SelectionSummary summary = whole(rows);

    assertThat(summary.max()).isEqualTo(large);
    assertThat(summary.sum()).hasToString("18014398509481985.5");
    assertThat(summary.mean()).hasToString("9007199254740992.75");
    assertThat(whole(AwkwardValues.column(DataType.Simple.STRING, "1")).mean()).isNull();
  }

  private static SelectionSummary whole(Relation rows) {
    return SelectionSummary.of(rows, rows.schema().columns(), 0, Rows.NO_LIMIT, new Progress());
  }
}
