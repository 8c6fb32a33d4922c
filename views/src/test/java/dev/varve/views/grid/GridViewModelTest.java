package dev.varve.views.grid;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Split;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.query.arrow.ArrowTypes;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.Bench;
import dev.varve.views.table.TableViewModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GridViewModelTest {
  @TempDir static Path folder;

  private final Bench bench = new Bench();
  private final long allocated = ArrowTypes.MEMORY.getAllocatedMemory();
  private TableViewModel table;
  private GridViewModel grid;

  /** Two rows; then 1,002 with name renamed; then the same with a new column in its place. */
  @BeforeAll
  static void threeSnapshots() {
    IcebergFixture fixture = IcebergFixture.create(folder.resolve("t"));
    fixture.append(row(0, "=a"), row(1, null));
    fixture.renameColumn("name", "label");
    fixture.appendTo("main", IntStream.range(2, 1002).mapToObj(i -> row(i, "n" + i % 2)).toList());
    fixture.dropColumn("label");
    fixture.addColumn("label");
    fixture.append(row(1002, "new"));
  }

  @BeforeEach
  void open() {
    table = bench.open(folder.resolve("t"));
    grid = table.grid();
  }

  @AfterEach
  void closingFreesEveryPage() {
    table.close();
    bench.settle();
    assertThat(ArrowTypes.MEMORY.getAllocatedMemory()).isEqualTo(allocated);
  }

  @Test
  void aPageThatArrivesForAnEarlierStopIsDropped() {
    table.timeline().step(-2);
    bench.work();
    bench.deliver();
    bench.work();

    table.timeline().step(2);
    bench.deliver();

    assertThat(grid.columns()).extracting(Field::id).containsExactly(1, 3);
    assertThat(Bench.inView(grid)).startsWith("0|null", "1|null");
    bench.settle();
    assertThat(Bench.inView(grid)).startsWith("0|null", "1|null");
  }

  @Test
  void scrollPositionAndWidthsOutliveAShortSnapshot() {
    step(-1);
    grid.scrollTo(700);
    grid.layout().resize(grid.columns().get(1), 333);

    step(-1);
    assertThat(Bench.inView(grid)).containsExactly("0|=a", "1|null");
    assertThat(grid.layout().width(grid.columns().get(1))).isEqualTo(333);
    assertThat(grid.notes().get().apply(grid.columns().get(1))).isEqualTo("since dropped");

    step(1);
    assertThat(Bench.inView(grid)).startsWith("700|n0");
  }

  @Test
  void filterAndSortFollowTheirColumnAndRestWhereItIsMissing() {
    step(-1);
    grid.query().filterBy("label is not null");
    grid.query().cycleSort(grid.columns().get(0), false);
    grid.query().cycleSort(grid.columns().get(0), false);
    bench.settle();
    assertThat(Bench.inView(grid)).startsWith("1001|n1");

    step(-1);
    assertThat(grid.query().filterText().getValue()).isEqualTo("\"name\" is not null");
    assertThat(Bench.inView(grid)).containsExactly("0|=a");

    step(2);
    assertThat(table.rows().caveat().getValue()).contains("not applied", "label");
    assertThat(Bench.inView(grid)).startsWith("1002|new", "1001|null");
  }

  @Test
  void aRejectedFilterSaysWhatTheRowsAreFilteredBy() {
    grid.query().filterBy("id < 3");
    bench.settle();
    grid.query().filterBy("nope = 1");
    bench.settle();

    assertThat(table.rows().caveat().getValue()).contains("nope", "still filtered by: id < 3");
    assertThat(table.status().figures().getValue()).startsWith("3 matching rows");
  }

  @Test
  void copyAndExportReachRowsThatWereNeverInView() {
    step(-1);
    grid.cursor().selectAll();
    table.rows().menus().copy(true);
    grid.layout().setHidden(grid.columns().get(1), true);
    bench.willChoose(folder.resolve("out.csv"));
    bench.pick(table.rows().exports(), "CSV");
    bench.settle();

    assertThat(bench.clipboard()).startsWith("id\tlabel\n0\t'=a\n1\t\n").endsWith("1001\tn1");
    assertThat(folder.resolve("out.csv")).content().startsWith("id\n0\n1\n").hasLineCount(1003);
  }

  @Test
  void theLastOfFiveBillionRowsIsReachable() {
    long size = 5_000_000_000L;
    Schema schema =
        new Schema(
            List.of(Field.of(1, "n", new DataType.Simple("long", DataType.Kind.LONG))), Set.of());
    grid.show(
        Relation.of(
            schema,
            List.of(
                Split.of(
                    size,
                    (columns, skip) ->
                        RowCursor.of(
                            () ->
                                LongStream.range(skip, size).mapToObj(n -> row(n)).iterator())))));
    bench.settle();

    grid.cursor().select(Long.MAX_VALUE, 0, false);
    bench.settle();

    assertThat(Bench.inView(grid)).hasSize(20).endsWith("4999999999");
    for (int jump = 0; jump < 50; jump++) {
      grid.scrollTo(size / 50 * jump);
      bench.settle();
      assertThat(Bench.inView(grid)).startsWith("" + size / 50 * jump);
    }
  }

  private void step(int steps) {
    table.timeline().step(steps);
    bench.settle();
  }

  @Test
  void aColumnThatCannotBeReadIsLeftOutAndNamed(@TempDir Path other) throws IOException {
    IcebergFixture fixture = IcebergFixture.create(other);
    fixture.append(row(1, "a"), row(2, "b"));
    fixture.editMetadata(json -> ((ObjectNode) json.at("/schemas/0/fields/1")).put("type", "date"));
    table.close();

    table = bench.open(other);
    grid = table.grid();
    grid.query().cycleSort(grid.columns().get(0), false);
    grid.query().cycleSort(grid.columns().get(0), false);
    bench.settle();

    assertThat(Bench.inView(grid)).containsExactly("2", "1");
    assertThat(table.rows().caveat().getValue()).contains("name (date) cannot be read");
    assertThat(grid.failure()).isEmpty();
  }
}
