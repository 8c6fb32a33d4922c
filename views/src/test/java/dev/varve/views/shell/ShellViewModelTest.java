package dev.varve.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.views.Bench;
import dev.varve.views.common.PaneSize;
import dev.varve.views.common.PaneViewModel;
import dev.varve.views.grid.GridViewModel;
import dev.varve.views.table.TableViewModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellViewModelTest {
  @TempDir Path root;

  private final Bench bench = new Bench();

  @Test
  void opensEachTableOnceAsksAboutAWarehouseAndReportsTheRest() {
    Path one = IcebergFixture.create(root.resolve("one")).folder();
    Path two = IcebergFixture.create(root.resolve("two")).folder();
    ShellViewModel shell = new ShellViewModel(bench.context(), root.resolve("samples"), List.of());

    shell.open(
        Stream.of(one, root.resolve("nothing"), one.resolve("metadata"), root)
            .map(Path::toString)
            .toList());
    bench.settle();
    assertThat(shell.tables()).hasSize(1);
    assertThat(bench.context().notice().get().text()).contains("nothing does not exist");
    ChoicePrompt question = (ChoicePrompt) shell.dialog().getValue().orElseThrow();
    assertThat(question.choices()).hasSize(2);

    question.answer().accept(List.of(two.toString()));
    bench.settle();
    assertThat(shell.current().get().table().info().folder()).isEqualTo(two);
    assertThat(bench.context().preferences().recent())
        .containsExactly(two.toString(), one.toString());

    shell.close(shell.current().get());
    assertThat(shell.current().get().table().info().folder()).isEqualTo(one);
  }

  @Test
  void theTablesOfTheLastRunComeBackWithTheirWidthsAndOneThatIsGoneIsNamed() {
    List<String> addresses =
        Stream.of("one", "two")
            .map(name -> IcebergFixture.create(root.resolve(name)).folder().toString())
            .toList();
    bench.context().preferences().widthsOf(addresses.get(1)).put(2, 321.0);
    ShellViewModel shell = new ShellViewModel(bench.context(), root, List.of());

    shell.reopen(
        List.of(addresses.get(0), root.resolve("gone").toString(), addresses.get(1)),
        addresses.get(1));
    bench.settle();

    GridViewModel grid = shell.current().get().grid();
    assertThat(shell.addresses()).isEqualTo(addresses);
    assertThat(grid.layout().width(grid.columns().get(1))).isEqualTo(321);
    assertThat(bench.context().notice().get().text()).contains("gone does not exist");
    grid.layout().resize(grid.columns().get(0), 77);
    assertThat(bench.context().preferences().widthsOf(addresses.get(1))).containsEntry(1, 77.0);
  }

  @Test
  void tablesOfOneNameSayWhichIsWhich() {
    TableViewModel test = bench.open(IcebergFixture.create(root.resolve("test/t")).folder());
    assertThat(bench.shell().nameOf(test)).isEqualTo("t");

    bench.open(IcebergFixture.create(root.resolve("live/t")).folder());

    assertThat(bench.shell().tables())
        .extracting(bench.shell()::nameOf)
        .containsExactly("test_t", "live_t");
  }

  @Test
  void aDroppedScriptOpensInTheSqlTabWithoutATable() throws IOException {
    Supplier<Boolean> showsSql = Bench.watch(bench.shell().showsSql());

    bench.shell().drop(List.of(Files.writeString(root.resolve("a.SQL"), "SELECT 1")));
    bench.settle();

    assertThat(showsSql.get()).isTrue();
    assertThat(bench.shell().console().current().get().text().get()).isEqualTo("SELECT 1");
  }

  @Test
  void theToolbarSaysWhatIsInForceAndRefusesWhatIsNoTime() {
    ViewpointViewModel viewpoint = bench.shell().viewpoint();
    Supplier<String> time = Bench.watch(viewpoint.timeText());

    assertThat(viewpoint.timeQuestion().answer().apply("soon"))
        .get()
        .asString()
        .contains("not a time");
    assertThat(time.get()).isEqualTo("Now");
    assertThat(viewpoint.timeQuestion().answer().apply("2020-02-03 04:05")).isEmpty();
    assertThat(time.get()).startsWith("3 Feb 2020 04:05");

    bench.context().preferences().localTime().set(true);
    assertThat(time.get()).startsWith("3 Feb 2020 13:05");
  }

  @Test
  void aLowWindowFoldsTheTimelineUntilTheUserChooses() {
    RoomViewModel room = bench.shell().room();
    PaneViewModel timeline = room.timeline();
    Supplier<Boolean> folded = Bench.watch(timeline.folded());
    room.suit(1280, 720, 10);
    assertThat(folded.get()).isTrue();

    timeline.resize(5_000);
    room.suit(1280, 700, 10);
    assertThat(folded.get()).isFalse();
    assertThat(bench.context().preferences().timeline().get()).isEqualTo(new PaneSize(240, false));

    timeline.resize(3);
    assertThat(folded.get()).isTrue();
  }

  @Test
  void theSidebarGrowsForLongNames() {
    RoomViewModel room = bench.shell().room();
    Supplier<Double> width = Bench.watch(room.sidebar().pixels());

    room.suit(1440, 900, 10);
    assertThat(width.get()).isEqualTo(268);
    room.suit(1440, 900, 40);
    assertThat(width.get()).isEqualTo(376);
  }
}
