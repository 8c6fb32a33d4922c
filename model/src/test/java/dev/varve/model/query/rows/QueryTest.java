package dev.varve.model.query.rows;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.query.arrow.ArrowTypes;
import dev.varve.model.query.arrow.Page;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
  @TempDir static Path folder;
  private static Version first;
  private static Version latest;

  @BeforeAll
  static void aTableWithARenameAndAwkwardNames() {
    IcebergFixture table = IcebergFixture.create(folder.resolve("t"));
    long id =
        table.appendTo(
            "main",
            IntStream.range(0, 10_000)
                .mapToObj(i -> row(i, i % 1000 == 0 ? null : "é" + i % 3))
                .toList());
    table.renameColumn("name", "the \"label\"");
    List.of("rowid", "twin", "TWIN").forEach(table::addColumn);
    table.append(row(-1, "it's\n", "r", "lower", "upper"));
    first = table.open().resolve(Read.id(id));
    latest = table.open().resolve(Selector.LATEST);
  }

  @Test
  void tiesKeepTheStoredOrderAndNullsComeLast() {
    Query query = Query.all(first.schema()).orderBy(List.of(new SortKey(2, true)));
    List<String> sorted = Read.lines(first, query);

    assertThat(sorted)
        .hasSize(10_000)
        .startsWith("2|é2", "5|é2", "8|é2")
        .endsWith("8000|null", "9000|null");
    assertThat(Read.all(Rows.stream(first, query, 1, 2, new Progress())))
        .containsExactly(row(5, "é2"), row(8, "é2"));
  }

  @Test
  void aStoredResultPagesInAnyOrderAndFreesItsMemory() {
    long allocated = ArrowTypes.MEMORY.getAllocatedMemory();
    Query query =
        Query.all(latest.schema())
            .where(Filter.parse("id % 2 = 0", latest.schema()))
            .orderBy(List.of(new SortKey(1, true)));
    try (HeldRows stored = Rows.hold(latest, query, new Progress());
        Pager pager = new Pager(stored)) {
      assertThat(Scans.count(stored.splits(), new Progress())).isEqualTo(5000);
      for (int index : List.of(19, 3, 4, 0)) {
        try (Page page = pager.page(index, stored.schema().columns(), new Progress())) {
          assertThat(page.value(0, 0)).isEqualTo(9998 - 2 * index * Pager.PAGE_ROWS);
          assertThat(page.rowCount()).isEqualTo(index == 19 ? 136 : Pager.PAGE_ROWS);
        }
      }
    }
    assertThat(ArrowTypes.MEMORY.getAllocatedMemory()).isEqualTo(allocated);
  }

  @Test
  void aFilterFollowsARenameAndKnowsWhenItsColumnIsMissing() {
    Filter filter =
        Filter.parse("'é name' <> NAME and name is not null -- name", first.schema())
            .under(latest.schema());

    assertThat(filter.text())
        .isEqualTo(
            "'é name' <> \"the \"\"label\"\"\" and \"the \"\"label\"\"\" is not null -- name");
    assertThat(Read.lines(latest, Query.all(latest.schema()).where(filter))).hasSize(9991);
    assertThat(Filter.parse("rowid = 'r'", latest.schema()).missingFrom(first.schema()))
        .containsExactly("rowid");
  }

  @Test
  void cellFiltersQuoteValuesAndTellApartNamesThatDifferInCase() {
    Schema schema = latest.schema();
    Filter either =
        Filter.parse(
            "id = 7 or " + CellCondition.EQUAL.sql(schema, schema.columns().get(1), "it's\n"),
            schema);
    Filter both =
        Filter.parse(
            either.and(CellCondition.EQUAL.sql(schema, schema.column("TWIN"), "upper")), schema);

    assertThat(
            Read.lines(
                latest, Query.all(schema).select(List.of(schema.column("TWIN"))).where(both)))
        .containsExactly("upper");
    assertThatThrownBy(() -> Filter.parse("twin = 'upper'", schema))
        .isInstanceOf(VarveException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id >",
        "true; SELECT 1",
        "true) OR (true",
        "true ORDER BY 1",
        "true UNION SELECT 1",
        "id IN (SELECT 1)",
        "#1 = 1",
        "nope = 1",
        "count(*) > 1"
      })
  void anythingButOneConditionOnTheRowIsRefused(String text) {
    assertThatThrownBy(() -> Filter.parse(text, first.schema()))
        .isInstanceOf(VarveException.class)
        .message()
        .doesNotContain("SELECT 1 FROM");
  }

  @Test
  void aFilterThatFailsOnSomeRowIsAnErrorAndNotAShortResult() {
    Query query =
        Query.all(first.schema())
            .where(
                Filter.parse(
                    "CASE WHEN id < 9990 THEN true ELSE name::INT > 0 END", first.schema()));

    assertThatThrownBy(() -> Read.lines(first, query))
        .isInstanceOf(VarveException.class)
        .hasMessageContaining("Could not convert");
  }

  @Test
  void theEngineReachesNoFile() throws IOException {
    Path file = Files.writeString(folder.resolve("private.csv"), "a\n1\n");
    try (Engine engine = Engine.start(ZoneOffset.ofHoursMinutes(5, 30), new Progress())) {
      assertThatThrownBy(
              () -> engine.scalar("SELECT * FROM read_csv(" + Sql.string(file.toString()) + ")"))
          .hasMessageContaining("disabled");
      assertThat(engine.scalar("SELECT epoch(TIMESTAMPTZ '1970-01-01 05:30:00')::INT"))
          .isEqualTo("0");
    }
  }

  @Test
  void cancelledWorkStops() {
    Progress progress = new Progress();
    try (RowCursor rows = Rows.stream(first, Query.all(first.schema()), progress)) {
      assertThat(rows.next()).isNotNull();
      progress.cancel();
      assertThatThrownBy(rows::next).isInstanceOf(CancellationException.class);
    }
  }
}
