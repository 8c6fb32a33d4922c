package dev.varve.model.ops.find;

import static dev.varve.model.Fixture.row;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.query.rows.AggregateException;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.types.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FilteredFiguresTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void everyFigureIsOfTheRowsThatPassTheFilter(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    table.append(row(1, "out"), row(900, "out"), row(1, "out"), row(2, null));
    table.append(row(5, "in"), row(5, "in"), row(5, "out"), row(7, "in"), row(40, null));
    table.overwrite(row(6, "in"), row(6, "out"));
    Table opened = table.open();
    String filter = "name = 'in' OR id = 40";

    assertThat(follow(opened, ColumnFigure.SUM, "id", filter)).endsWith("0", "57", "6");
    assertThat(follow(opened, ColumnFigure.MIN, "id", filter)).endsWith("null", "5", "6");
    assertThat(follow(opened, ColumnFigure.MAX, "id", filter)).endsWith("null", "40", "6");
    assertThat(follow(opened, ColumnFigure.NULLS, "name", filter)).endsWith("0", "1", "0");
    assertThat(follow(opened, ColumnFigure.DUPLICATES, "id", filter)).endsWith("0", "1", "0");
  }

  @ParameterizedTest
  @EnumSource(ColumnFigure.class)
  void theFilterFollowsARenameAndLeavesAGapBeforeItsColumn(ColumnFigure figure) throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(100, "a"));
    table.addColumn("state");
    table.append(row(3, "a", "bad"), row(3, "a", "bad"), row(3, "a", "ok"), row(8, "a", "bad"));
    table.renameColumn("state", "status");
    table.deleteWhere("id", 8);

    assertThat(String.join(", ", follow(table.open(), figure, "id", "status = 'bad'")))
        .isEqualTo(
            "no column status, "
                + switch (figure) {
                  case NULLS -> "0, 0";
                  case MIN -> "3, 3";
                  case MAX -> "8, 3";
                  case SUM -> "14, 6";
                  case DUPLICATES -> "1, 1";
                });
  }

  @Test
  void valuesThatPassThroughJavaAreFilteredToo() {
    IcebergFixture table = IcebergFixture.create(folder);
    table
        .table()
        .updateSchema()
        .addColumn("x", Types.DoubleType.get())
        .addColumn("tags", Types.ListType.ofOptional(9, Types.StringType.get()))
        .commit();
    table.append(
        row(1, "a", 1e-9, List.of("t")),
        row(2, "a", 2e-9, List.of("t")),
        row(3, "b", Double.NaN, List.of("t")));
    Table opened = table.open();

    assertThat(follow(opened, ColumnFigure.SUM, "x", "name = 'a'")).containsExactly("3.0E-9");
    assertThat(follow(opened, ColumnFigure.DUPLICATES, "tags", "name = 'a'")).containsExactly("1");
    assertThat(follow(opened, ColumnFigure.DUPLICATES, "tags", "len(tags) < id"))
        .containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(id) > 100                       | HAVING
          count(*) < 5                        | HAVING
          id > 1 AND abs(geomean(id)) > 1     | HAVING
          count(*) OVER (PARTITION BY id) > 1 | QUALIFY
          """)
  void aConditionOverManyRowsIsSentToSql(String text, String inAFilter) {
    Table table = IcebergFixture.create(folder).open();
    Schema schema = table.currentSchema("main");

    assertThatThrownBy(() -> Filter.parse(text, schema))
        .hasMessageContainingAll("one row at a time", inAFilter);
    assertThatThrownBy(() -> Matches.parse(text, schema, table, "main"))
        .isInstanceOf(AggregateException.class);
  }

  private static List<String> follow(
      Table table, ColumnFigure figure, String column, String filter) {
    Schema schema = table.currentSchema("main");
    Measure measure = figure.of(schema.column(column), Filter.parse(filter, schema), Times.UTC);
    return Trace.of(table, "main", measure, new Progress()).readings().values().stream()
        .map(reading -> requireNonNullElse(reading.gap(), String.valueOf(reading.value())))
        .toList();
  }
}
