package dev.varve.views.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.views.Bench;
import java.nio.file.Path;
import java.util.List;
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

    shell.open(List.of(one, root.resolve("nothing"), one.resolve("metadata"), root));
    bench.settle();
    assertThat(shell.tables()).hasSize(1);
    assertThat(bench.context().notice().get().text()).contains("nothing does not exist");
    assertThat(shell.questions().get(0).choices()).hasSize(2);

    shell.answer(List.of(two));
    bench.settle();
    assertThat(shell.current().get().table().info().folder()).isEqualTo(two);
    assertThat(bench.context().preferences().recent()).containsExactly(two, one);

    shell.close(shell.current().get());
    assertThat(shell.current().get().table().info().folder()).isEqualTo(one);
  }
}
