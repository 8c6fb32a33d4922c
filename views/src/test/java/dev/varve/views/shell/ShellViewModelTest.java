package dev.varve.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.views.Bench;
import dev.varve.views.grid.GridViewModel;
import java.nio.file.Path;
import java.util.List;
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
    assertThat(shell.questions().get(0).choices()).hasSize(2);

    shell.answer(List.of(two.toString()));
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
}
