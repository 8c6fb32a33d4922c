package dev.varve.views.find;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.ops.find.ColumnFigure;
import dev.varve.views.Bench;
import dev.varve.views.Sales;
import dev.varve.views.table.TableViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindViewModelTest {
  @TempDir static Path folder;
  private final Bench bench = new Bench();
  private TableViewModel table;
  private FindViewModel find;
  private Supplier<String> verdict;

  @BeforeAll
  static void write() {
    Sales.create(folder);
  }

  @BeforeEach
  void open() {
    table = bench.open(folder);
    find = table.find();
    verdict = Bench.watch(find.verdict());
  }

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void aFigureOverTimeObeysTheFilterAndSaysSo() {
    table.grid().query().filterBy("amount < 2000");
    bench.settle();
    find.follow(table.grid().schema().column("amount"), ColumnFigure.SUM);
    bench.settle();
    assertThat(verdict.get())
        .startsWith(
            "Sum of amount where amount < 2000 here: 1040. Its largest step, from 1000 to 1040");

    table.grid().query().filterBy("");
    bench.settle();
    assertThat(verdict.get()).startsWith("Sum of amount here: 1770040.");

    table.timeline().step(-1);
    assertThat(verdict.get()).startsWith("Sum of amount here: 1770000.");
  }

  @Test
  void anAggregateIsSentToTheHeadersMenu() {
    find.find("sum(amount) > 100");
    bench.settle();

    assertThat(verdict.get()).contains("cannot use an aggregate", "over time");
    assertThat(find.compareWithBefore().isEnabled()).isFalse();
  }

  @Test
  void aTurnLeadsToItsComparison() {
    find.find("region = 'East'");
    bench.settle();

    bench.run(find.compareWithBefore());

    assertThat(table.compare().rows().status().getValue()).startsWith("40 added");
    find.close();
    assertThat(table.timeline().plot().get()).isEmpty();
  }

  @Test
  void aRowsHistoryLeadsToTheSnapshotOfAChange() {
    RowHistoryViewModel history =
        new RowHistoryViewModel(
            List.of(table.grid().schema().column("id")),
            row(1001),
            table.timeline(),
            () -> {},
            bench.context());
    bench.settle();
    assertThat(history.changes())
        .singleElement()
        .extracting(RowHistoryViewModel.Change::description)
        .asString()
        .contains("added", "South");

    history.changes().get(0).goTo().run();

    assertThat(table.viewed().index()).isZero();
  }
}
