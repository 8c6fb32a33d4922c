package dev.varve.views.table;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.views.Bench;
import dev.varve.views.shell.ShellViewModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A long Delta log shows its newest commits first, and no answer rests on those alone. */
class LongLogTest {
  @TempDir static Path folder;

  private static long checkpointed;

  private final Bench bench = new Bench();

  @BeforeAll
  static void write() throws IOException {
    DeltaFixture table = DeltaFixture.create(folder);
    table.append(row(1, "gone"));
    table.overwrite(row(2, "early"));
    table.append(row(3, "kept"));
    table.idle(2_000);
    checkpointed = table.head();
    table.checkpoint();
    table.idle(20);
    table.append(row(4, "late"));
  }

  @Test
  void theNewestCommitsComeFirstAndAreTheSameAsInTheWholeLog() {
    TableViewModel open = begin();
    Table recent = open.table();
    Table whole = Tables.open(folder);

    List<Snapshot> all = whole.history().snapshots();
    assertThat(recent.history().snapshots())
        .isEqualTo(all.subList((int) checkpointed + 1, all.size()));
    assertThat(Read.lines(recent.resolve(Read.id(checkpointed + 1))))
        .isEqualTo(Read.lines(whole.resolve(Read.id(checkpointed + 1))));
    assertThat(TableTexts.subtitle(recent)).endsWith("reading the older snapshots…");

    open.grid().setRowsInView(20);
    open.timeline().step(-1);
    bench.settle();
    assertThat(TableTexts.subtitle(open.table())).endsWith("2,025 snapshots");
    assertThat(open.viewed().snapshot()).isEqualTo(all.get(all.size() - 2));
    assertThat(Bench.inView(open.grid())).containsExactlyInAnyOrder("2|early", "3|kept");
    assertThat(open.table().newer()).isEmpty();
  }

  @Test
  void findWhenAskedMeanwhileSearchesTheWholeLog() {
    TableViewModel open = begin();
    assertThat(open.table().isPartial()).isTrue();

    open.find().find("name = 'early'");
    bench.settle();

    assertThat(open.find().turn().orElseThrow().at().id().number()).isEqualTo(2);
  }

  @Test
  void sqlReadsTheWholeLogAndATimeIsNotLookedUpInAPart() {
    TableViewModel open = begin();

    assertThat(Scripts.on(open.table()).run("SELECT * FROM t VERSION AS OF 1"))
        .containsExactly("1|gone");
    assertThatThrownBy(() -> open.timeline().goToTime("2020-01-01"))
        .hasMessageContaining("still being read");
  }

  @Test
  void aDamagedCheckpointIsPassedOver(@TempDir Path copy) throws IOException {
    Read.copy(folder, copy);
    Files.writeString(
        copy.resolve("_delta_log/%020d.checkpoint.parquet".formatted(checkpointed)), "cut");

    Table table = bench.context().catalogs().open(copy.toString(), List.of(), true);

    assertThat(table.history().snapshots()).hasSize(2_025);
  }

  private TableViewModel begin() {
    ShellViewModel shell = new ShellViewModel(bench.context(), folder, List.of());
    bench.settle();
    shell.open(List.of(folder.toString()));
    bench.work();
    bench.deliver();
    return shell.current().get();
  }
}
