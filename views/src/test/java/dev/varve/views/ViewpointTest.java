package dev.varve.views;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.format.iceberg.IcebergFixture;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ViewpointTest extends WindowTest {
  @Test
  void theToolbarFreezesTimeAndChoosesTheBranch() {
    IcebergFixture table = IcebergFixture.create(folder.resolve("t"));
    long first = table.append(row(1, "a"));
    table.appendTo("dev", List.of(row(2, "dev")));
    table.append(row(3, "main"));
    drop(table.folder());
    eventually(() -> assertThat(cells()).containsExactly("1", "a", "3", "main"));

    clickOn("#freeze").write("2001-01-01").type(KeyCode.ENTER);
    eventually(() -> assertThat(text("#unavailable")).contains("does not reach back"));
    assertThat(onWindow(this::cells)).isEmpty();

    clickOn("#freeze")
        .write(table.open().resolve(Read.id(first)).snapshot().time().toString())
        .type(KeyCode.ENTER);
    eventually(() -> assertThat(cells()).containsExactly("1", "a"));
    clickOn("#roll-back");
    eventually(
        () ->
            assertThat(text("#rollback .label"))
                .contains("Rows: 2 → 1", "The time freeze affects reading only"));
    clickOn("#rollback-close").clickOn("#freeze").clickOn("#unfreeze");

    clickOn("#default-branch");
    choose("dev");
    eventually(() -> assertThat(cells()).containsExactly("1", "a", "2", "dev"));
    assertThat(onWindow(() -> text("#banner"))).startsWith("Following the default branch dev");
  }
}
