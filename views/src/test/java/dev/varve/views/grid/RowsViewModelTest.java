package dev.varve.views.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.views.Bench;
import dev.varve.views.Sales;
import dev.varve.views.common.ValueTexts;
import dev.varve.views.table.TableViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowsViewModelTest {
  @TempDir static Path folder;
  private final Bench bench = new Bench();
  private TableViewModel table;
  private RowsViewModel rows;
  private GridViewModel grid;

  @BeforeAll
  static void write() {
    Sales.create(folder);
  }

  @BeforeEach
  void open() {
    table = bench.open(folder);
    rows = table.rows();
    grid = rows.grid();
  }

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void aSelectionIsSummedUpAlsoBeyondTheRowsInView() {
    SummaryViewModel summary = new SummaryViewModel(grid, bench.context());
    Supplier<String> text = Bench.watch(summary.text());
    grid.cursor().select(1, 2, false);
    assertThat(text.get()).isEmpty();

    grid.cursor().select(5, 1, true);
    bench.settle();
    assertThat(text.get()).isEqualTo("Count 9   Sum 15000   Mean 3000   Min 1000   Max 5000");

    bench.pick(rows.menus().forHeader(column("amount")), "Select the column");
    assertThat(text.get()).startsWith("Count 100   Sum 1770040   Mean 17700.4 ");

    table.timeline().step(-1);
    assertThat(text.get()).doesNotContain("1770040");
    bench.settle();
    assertThat(table.status().summary().getValue()).startsWith("Count 60   Sum 1770000");

    grid.cursor().selectColumn(column("amount"));
    table.timeline().step(1);
    bench.settle();
    assertThat(text.get()).startsWith("Count 100 ");

    rows.groups().groupBy(column("region"));
    assertThat(grid.cursor().selection()).isEmpty();
  }

  @Test
  void aSearchIsPlainTextInAnyShownColumnAndJoinsTheFilter() {
    Supplier<String> empty = Bench.watch(rows.emptyText());
    search(" sOUth ");
    assertThat(grid.rowCount()).isEqualTo(20);
    assertThat(new CellTexts(grid).cell(0, 1).mark()).isEqualTo(CellTexts.Mark.FOUND);

    rows.typedFilter().set("amount < 4000 or id = 1000");
    rows.applyFilter();
    bench.settle();
    assertThat(Bench.inView(grid)).containsExactly("1001|South|1000", "1003|South|3000");

    grid.layout().setHidden(column("region"), true);
    bench.settle();
    assertThat(empty.get()).isEqualTo("No row matches.");

    search("3,000");
    assertThat(Bench.inView(grid)).containsExactly("1003|3000");
    search("%' OR true --");
    assertThat(grid.rowCount()).isZero();
    search("");
    assertThat(grid.rowCount()).isEqualTo(44);
  }

  @Test
  void groupsFollowTheSliderAndLeadToTheirRowsAndBack() {
    GroupsViewModel groups = rows.groups();
    Supplier<Boolean> shown = Bench.watch(groups.shown());
    Supplier<String> text = Bench.watch(groups.text());
    groups.grid().setRowsInView(20);
    grid.query().filterBy("id <> 1000");
    bench.pick(rows.menus().forHeader(column("region")), "Group by");
    assertThat(Bench.inView(groups.grid()))
        .containsExactly("East|40|40", "North|29|870000", "South|20|580000", "null|10|320000");
    assertThat(text.get()).startsWith("4 groups by region");

    table.timeline().step(-1);
    assertThat(Bench.inView(groups.grid())).isEmpty();
    bench.settle();
    groups.grid().cursor().select(2, 1, false);
    groups.drill();
    bench.settle();
    assertThat(shown.get()).isFalse();
    assertThat(rows.typedFilter().get()).isEqualTo("id <> 1000 AND \"region\" IS NULL");
    assertThat(grid.rowCount()).isEqualTo(10);

    bench.take(groups.back());
    assertThat(shown.get()).isTrue();
    assertThat(rows.typedFilter().get()).isEqualTo("id <> 1000");
    assertThat(groups.grid().rowCount()).isEqualTo(3);

    groups.grid().cursor().select(0, 0, false);
    groups.drill();
    bench.settle();
    grid.query().filterBy("");
    bench.settle();
    assertThat(text.get()).startsWith("3 groups");
  }

  @Test
  void separatorsStayOutOfIdsCopiesAndExports(@TempDir Path other) {
    bench.context().preferences().thousands().set(true);
    CellTexts texts = new CellTexts(grid);
    assertThat(List.of(texts.cell(12, 0).text(), texts.cell(12, 2).text()))
        .containsExactly("1012", "12,000");

    grid.cursor().select(12, 2, false);
    rows.menus().copy(false);
    bench.willChoose(other.resolve("out.csv"));
    bench.pick(rows.exports(), "CSV");

    assertThat(bench.clipboard()).isEqualTo("12000");
    assertThat(other.resolve("out.csv")).content().contains("1012,North,12000\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-1234567.12345|-1,234,567.12345",
        "999|999",
        "1000|1,000",
        "1.0E10|1.0E10",
        "NaN|NaN"
      })
  void onlyTheWholePartOfAPlainNumberIsGrouped(String plain, String grouped) {
    assertThat(ValueTexts.grouped(plain)).isEqualTo(grouped);
  }

  @ParameterizedTest
  @CsvSource({
    "order_id,true",
    "customerId,true",
    "ZIP,true",
    "fiscal_year,true",
    "paid,false",
    "amount,false"
  })
  void aNameTellsAnId(String name, boolean isId) {
    assertThat(ValueTexts.isIdLike(Field.of(1, name, DataType.Simple.LONG))).isEqualTo(isId);
  }

  @Test
  void aFrozenColumnComesFirstAndStaysWhileTheOthersScroll() {
    bench.pick(rows.menus().forHeader(column("amount")), "Freeze");
    assertThat(Bench.inView(grid)).startsWith("0|1000|North");

    ColumnPlaces places = new ColumnPlaces(grid.columns(), grid.layout(), 250, 100);
    assertThat(List.of(places.left(0), places.left(1), places.left(2)))
        .containsExactly(0.0, 24.0, 148.0);
    assertThat(List.of(places.at(100), places.at(130), places.at(150))).containsExactly(0, 1, 2);
    assertThat(places.revealing(1)).isZero();
    assertThat(new ColumnPlaces(grid.columns(), grid.layout(), 150, 0).frozen()).isZero();
  }

  @Test
  void theInspectorFollowsTheCursorAndGivesWayToAProfile() {
    InspectorViewModel inspector = rows.inspector();
    Supplier<InspectorViewModel.Inspected> inspected = Bench.watch(inspector.inspected());
    rows.inspect();
    grid.cursor().select(90, 1, false);
    bench.settle();
    assertThat(inspected.get())
        .isEqualTo(new InspectorViewModel.Inspected("region", "string", "East"));

    rows.profile(column("id"));
    assertThat(inspector.open().get()).isFalse();
  }

  private void search(String text) {
    rows.typedSearch().set(text);
    rows.applySearch();
    bench.settle();
  }

  private Field column(String name) {
    return grid.schema().column(name);
  }
}
