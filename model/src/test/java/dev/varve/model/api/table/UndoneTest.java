package dev.varve.model.api.table;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Repairs;
import dev.varve.model.Rollbacks;
import dev.varve.model.Scripts;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UndoneTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aRevertedCommitIsUndoneForAsLongAsItsRevertStands(Fixture.Format format) {
    Fixture table = format.create(folder);
    table.append(row(1, "a"));
    long bad = table.append(row(2, "b"));
    table.append(row(3, "c"));

    Repairs.commit(folder, Repairs.of(folder, bad));
    long revert = table.head();
    assertThat(undone()).containsExactly("" + bad);
    Repairs.commit(folder, Repairs.of(folder, revert));
    long second = table.head();
    assertThat(undone()).containsExactly("" + revert);
    Rollbacks.undo(folder);
    assertThat(undone()).containsExactlyInAnyOrder("" + bad, "" + second);
  }

  private List<String> undone() {
    return Scripts.on(folder).run("SELECT snapshot_id FROM table_history('t') WHERE undone");
  }
}
