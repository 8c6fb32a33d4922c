package dev.varve.views.table;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.views.Bench;
import dev.varve.views.shell.ShellViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FollowingTest {
  @TempDir Path root;

  private final Bench bench = new Bench();
  private ShellViewModel shell;

  @BeforeEach
  void aShell() {
    shell = new ShellViewModel(bench.context(), root, List.of());
  }

  @AfterEach
  void close() {
    List.copyOf(shell.tables()).forEach(shell::close);
    bench.settle();
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void aFreezeHoldsForTablesOpenedLaterUntilTheSliderIsMoved(Fixture.Format format) {
    Fixture fixture = format.create(root.resolve("t"));
    fixture.append(row(1, "a"));
    shell.viewpoint().freeze(fixture.open().history().head("main").orElseThrow().time().toString());
    fixture.addColumn("extra");
    fixture.overwrite(row(2, "b", "x"));

    TableViewModel table = open(fixture);
    assertThat(rows(table)).containsExactly("1|a");
    assertThat(table.status().banner().getValue().orElseThrow().text())
        .startsWith("Following main as of");

    table.timeline().goToLatest("main");
    shell.viewpoint().freeze("2001-01-01");
    assertThat(rows(table)).containsExactly("2|b|x");
    assertThat(table.status().banner().getValue().orElseThrow().text())
        .startsWith("Your choice, not main as of 1 Jan 2001");

    table.status().bannerOffer().getValue().orElseThrow().run();
    assertThat(table.following().failure().orElseThrow())
        .hasMessageContainingAll("does not reach back", "Choose a time from");
    assertThat(table.actions().rollBack().isEnabled()).isFalse();

    shell.viewpoint().freeze("");
    assertThat(table.following().failure()).isEmpty();
    assertThat(rows(table)).containsExactly("2|b|x");
  }

  @Test
  void theDefaultBranchIsIgnoredWithoutBranchesAndAnErrorWhereItIsLacking() {
    IcebergFixture branched = IcebergFixture.create(root.resolve("branched"));
    branched.append(row(1, "main"));
    long first = branched.appendTo("dev", List.of(row(2, "dev")));
    branched.appendTo("dev", List.of(row(3, "dev")));
    Fixture delta = Fixture.Format.DELTA.create(root.resolve("delta"));
    delta.append(row(9, "delta"));
    List<TableViewModel> tables =
        Stream.of(branched, delta, Fixture.Format.PAIMON.create(root.resolve("paimon")))
            .map(this::open)
            .toList();

    shell.viewpoint().useBranch("dev");

    assertThat(rows(tables.get(0))).containsExactly("1|main", "2|dev", "3|dev");
    assertThat(rows(tables.get(1))).containsExactly("9|delta");
    assertThat(tables.get(1).status().banner().getValue()).isEmpty();
    assertThat(tables.get(2).following().failure().orElseThrow())
        .hasMessageContaining("no branch \"dev\"");

    shell.viewpoint().freeze(branched.open().resolve(Read.id(first)).snapshot().time().toString());
    assertThat(rows(tables.get(0))).containsExactly("1|main", "2|dev");
  }

  @Test
  void aFreezeTakesNoSnapshotIdAndFailsOnceItsSnapshotExpires() {
    IcebergFixture fixture = IcebergFixture.create(root.resolve("t"));
    long first = fixture.append(row(1, "a"));
    fixture.append(row(2, "b"));
    TableViewModel table = open(fixture);
    assertThatThrownBy(() -> shell.viewpoint().freeze("" + first))
        .hasMessageContaining("not a time");
    shell.viewpoint().freeze(fixture.open().resolve(Read.id(first)).snapshot().time().toString());

    fixture.expireAllBut(1);
    shell.poll();
    bench.settle();

    assertThat(table.following().failure().orElseThrow())
        .hasMessageContaining("Choose a time from");
    assertThat(bench.context().notice().get()).isNull();
  }

  private TableViewModel open(Fixture fixture) {
    shell.open(List.of(fixture.folder().toString()));
    bench.settle();
    shell.current().get().grid().setRowsInView(20);
    return shell.current().get();
  }

  private List<String> rows(TableViewModel table) {
    bench.settle();
    return Bench.inView(table.grid());
  }
}
