package dev.varve.views.compare;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.types.Field;
import dev.varve.views.Bench;
import dev.varve.views.commit.RollbackViewModel;
import dev.varve.views.common.Command;
import dev.varve.views.compare.CompareViewModel.Section;
import dev.varve.views.table.TableViewModel;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareViewModelTest {
  @TempDir Path root;
  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void anotherTableOfAnotherFormatIsMatchedByNameAndCannotBeRestoredFrom() {
    Fixture live = Fixture.Format.PAIMON.create(root.resolve("live"));
    live.append(row(1, "a"), row(2, "b"));
    Fixture staging = Fixture.Format.ICEBERG.create(root.resolve("staging"));
    staging.append(row(1, "a"));
    staging.append(row(2, "new"));
    bench.open(live.folder());
    TableViewModel table = comparing(staging);
    SidesViewModel sides = table.compare().sides();
    RowDiffViewModel rows = table.compare().rows();
    Supplier<String> sideB = Bench.watch(sides.title(Handle.B));
    Supplier<String> status = Bench.watch(rows.status());

    bench.pick(sides.tables(), "live");
    bench.take(rows.suggestion());
    assertThat(sideB.get()).startsWith("B   live · ");
    assertThat(status.get()).startsWith("0 added · 0 removed · 1 changed (name 1)");
    assertThat(table.timeline().handles()).containsExactly(Handle.A);
    assertThat(table.compare().restore().choices()).isEmpty();
    assertThat(table.chosenKey()).isEmpty();

    table.timeline().step(-1);
    bench.settle();
    assertThat(status.get()).startsWith("1 added · 0 removed");

    sides.swap();
    bench.settle();
    assertThat(status.get()).startsWith("0 added · 1 removed");
    assertThat(table.actions().rollBack().label().getValue()).isEqualTo("Roll back to B…");

    bench.shell().close(bench.shell().tables().get(0));
    assertThat(sides.other().getValue()).isEmpty();
    bench.willChoose(live.folder());
    bench.pick(sides.tables(), "Open a folder");
    bench.pick(table.actions().forCopying(), "Copy as Varve");
    assertThat(bench.clipboard()).contains("staging", "live");

    bench.pick(sides.tables(), "Two snapshots");
    assertThat(table.timeline().handles()).containsExactly(Handle.A, Handle.B);
  }

  @Test
  void rollingBackNamesTheEarlierHandleWhicheverSideItIs() {
    Fixture fixture = Fixture.Format.ICEBERG.create(root.resolve("t"));
    long first = fixture.append(row(1, "a"));
    fixture.append(row(2, "b"));
    TableViewModel table = comparing(fixture);
    Command rollBack = table.actions().rollBack();
    Supplier<String> label = Bench.watch(rollBack.label());
    assertThat(label.get()).isEqualTo("Roll back to A…");

    table.compare().sides().swap();
    assertThat(label.get()).isEqualTo("Roll back to B…");
    bench.run(rollBack);

    assertThat(
            ((RollbackViewModel) table.sheet().getValue())
                .preview()
                .orElseThrow()
                .route()
                .target()
                .id()
                .number())
        .isEqualTo(first);
  }

  @Test
  void aCommitThatChangedOnlyTheSchemaOpensOnThatChange() {
    Fixture fixture = Fixture.Format.DELTA.create(root.resolve("t"));
    fixture.append(row(1, "a"));
    fixture.addColumn("extra");
    fixture.append(row(2, "b", "x"));
    TableViewModel table = comparing(fixture);
    CompareViewModel compare = table.compare();
    Supplier<Section> section = Bench.watch(compare.section());
    compare.choose(Section.ROWS);

    table.tab().set(TableViewModel.Tab.ROWS);
    table.timeline().step(-1);
    table.tab().set(TableViewModel.Tab.COMPARE);
    bench.settle();

    assertThat(section.get()).isEqualTo(Section.SCHEMA);
    assertThat(compare.headline().getValue()).isEqualTo("1 added");
    compare.choose(Section.ROWS);
    assertThat(section.get()).isEqualTo(Section.ROWS);
  }

  @Test
  void aChangedColumnFarToTheRightComesUpBesideTheKey() {
    Fixture fixture = Fixture.Format.ICEBERG.create(root.resolve("t"));
    List.of("c", "d", "e", "f").forEach(fixture::addColumn);
    fixture.append(row(1, "a", "c", "d", "e", "old"));
    fixture.overwrite(row(1, "a", "c", "d", "e", "new"));
    RowDiffViewModel rows = comparing(fixture).compare().rows();

    bench.pick(rows.keyChoices(), "id");

    assertThat(rows.rows().grid().columns())
        .extracting(Field::name)
        .containsExactly("change", "id", "f", "name", "c", "d", "e");
  }

  private TableViewModel comparing(Fixture fixture) {
    TableViewModel table = bench.open(fixture.folder());
    table.tab().set(TableViewModel.Tab.COMPARE);
    bench.settle();
    return table;
  }
}
