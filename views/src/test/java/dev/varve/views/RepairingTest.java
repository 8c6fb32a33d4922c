package dev.varve.views;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.api.table.Selector;
import dev.varve.model.format.iceberg.IcebergFixture;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RepairingTest extends WindowTest {
  private IcebergFixture table;

  @BeforeEach
  void aBadCommitAndAGoodOne() {
    table = IcebergFixture.create(folder.resolve("t"));
    table.append(row(1, "a"), row(2, "b"));
    table.overwrite(row(1, "bad"), row(2, "bad"));
    table.overwrite(row(1, "bad"), row(2, "mended"), row(3, "good"));
    drop(table.folder());
    eventually(() -> assertThat(cells()).hasSize(6));
  }

  @Test
  void undoesOneCommitAndShowsItsConflicts() {
    clickOn(stop(1)).clickOn("#revert");
    eventually(() -> assertThat(text("#preview .label")).contains("Without a key"));
    clickOn("#suggested-key");
    eventually(() -> assertThat(text("#preview .label")).contains("Those stay as they are now"));
    clickOn("Show 1 conflict");
    eventually(
        () ->
            assertThat(texts("#rollback .grid-cell"))
                .containsExactly("before", "2", "b", "after", "2", "bad", "now", "2", "mended"));
    clickOn("#back-to-preview").clickOn("Copy as command");
    assertThat(host.clipboard()).contains("varve revert", "--key=id", "--expect-state=");
    clickOn("#confirm");
    eventually(() -> assertThat(text("#rollback-title")).contains("is undone"));
    assertThat(Read.head(table.folder())).containsExactlyInAnyOrder("1|a", "2|mended", "3|good");
    clickOn("#rollback-close");
    eventually(() -> assertThat(text("#banner")).contains("undo of"));
  }

  @Test
  void restoresTheSelectedRowsOfADiff() {
    clickOn(stop(0)).clickOn("#tab-compare");
    eventually(() -> assertThat(cells()).hasSize(15));
    clickOn("#suggested-key");
    eventually(() -> assertThat(cells()).hasSize(9));
    clickOn(cell(4)).clickOn("#restore");
    choose("The 1 selected row");
    eventually(() -> assertThat(text("#preview .label")).contains("Rows: 3 → 3"));
    clickOn("#confirm");
    eventually(() -> assertThat(text("#rollback-title")).contains("are restored"));
    assertThat(Read.head(table.folder())).containsExactlyInAnyOrder("1|bad", "2|b", "3|good");
  }

  @Test
  void createsAndDeletesABranchFromTheTimeline() {
    clickOn(stop(0), MouseButton.SECONDARY);
    choose("New branch");
    clickOn("#ref-name").write("main");
    eventually(() -> assertThat(text("#ref .label")).contains("is taken"));
    write("2");
    eventually(() -> assertThat(lookup("#confirm").query().isDisabled()).isFalse());
    assertThat(table.table().refs()).hasSize(1);
    clickOn("#confirm");
    eventually(() -> assertThat(text("#table-subtitle")).contains("2 branches"));
    assertThat(Read.lines(table.open().resolve(new Selector.Head("main2"))))
        .containsExactly("1|a", "2|b");

    clickOn(stop(0), MouseButton.SECONDARY);
    choose("Delete the branch main2");
    eventually(() -> assertThat(text("#ref .label")).contains("next expiry"));
    clickOn("#confirm");
    eventually(() -> assertThat(text("#table-subtitle")).doesNotContain("branches"));
  }
}
