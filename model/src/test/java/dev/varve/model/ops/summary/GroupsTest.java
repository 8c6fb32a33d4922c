package dev.varve.model.ops.summary;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.AwkwardValues;
import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Times;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void theLargestGroupComesFirstWithItsSum(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    table.append(row(1, "z"), row(2, "b"), row(9, "b"));
    table.delete(9, row(1, "z"), row(2, "b"));
    table.append(row(Integer.MAX_VALUE, "z"), row(4, null), row(-5, "z"));
    Version head = table.open().resolve(Selector.LATEST);
    Schema schema = head.schema();

    try (Groups groups =
        Groups.of(
            head,
            schema.column("name"),
            List.of(schema.column("id")),
            Filter.parse("id > 0", schema),
            Times.UTC,
            new Progress())) {
      assertThat(groups.rows().schema().names()).containsExactly("name", "rows", "sum of id");
      assertThat(Read.lines(groups.rows())).containsExactly("z|2|2147483648", "b|1|2", "null|1|4");
    }
  }

  @ParameterizedTest
  @MethodSource("dev.varve.model.AwkwardValues#columns")
  void eachGroupsFilterKeepsJustItsRows(Relation rows) {
    try (Groups groups = group(rows, false)) {
      List<List<Object>> found = Read.rows(groups.rows());
      List<String> filters = found.stream().map(group -> groups.filterFor(group.get(0))).toList();

      assertThat(AwkwardValues.counts(rows, filters, Times.UTC))
          .hasSizeGreaterThan(1)
          .isEqualTo(found.stream().map(group -> group.get(1)).toList());
    }
  }

  @Test
  void floatingSumsKeepTheirDigitsAndWhatIsNotFinite() {
    try (Groups groups =
        group(
            AwkwardValues.column(DataType.Simple.DOUBLE, Double.NaN, Double.NEGATIVE_INFINITY, 0.1),
            true)) {
      assertThat(Read.lines(groups.rows()))
          .containsExactly("0.1|3|0.3", "-Infinity|2|-Infinity", "NaN|1|NaN", "null|1|null");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"6e37", "99e36"})
  void aSumOfTooManyDigitsIsRefused(String half) {
    Relation rows =
        AwkwardValues.column(
            new DataType.Decimal(38, 0), BigDecimal.ONE, new BigDecimal(half).setScale(0));

    assertThatThrownBy(() -> group(rows, true)).hasMessageContaining("more than 38 digits");
  }

  @Test
  void aNestedColumnIsRefused() {
    Relation lists =
        AwkwardValues.column(new DataType.ListOf(Field.of(2, "e", DataType.Simple.INT)));

    assertThatThrownBy(() -> group(lists, false)).hasMessageContaining("cannot be grouped");
  }

  private static Groups group(Relation rows, boolean summed) {
    List<Field> columns = rows.schema().columns();
    return Groups.of(
        rows, columns.get(0), summed ? columns : List.of(), null, Times.UTC, new Progress());
  }
}
