package dev.varve.views;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.api.table.Selector;
import dev.varve.model.format.delta.DeltaFixture;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.storage.Faults;
import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class RecoveryTest extends WindowTest {
  @Test
  void aDamagedOrVanishedTableSaysSoAndTheOthersGoOn() throws IOException {
    PaimonFixture damaged = PaimonFixture.create(folder.resolve("a"));
    damaged.append(row(1, "a"));
    DeltaFixture whole = DeltaFixture.create(folder.resolve("b"));
    whole.append(row(2, "b"));
    Faults.cutTo(Read.files(damaged.folder().resolve("bucket-0")).get(0), 9);
    drop(damaged.folder(), whole.folder());
    eventually(
        () ->
            assertThat(text("#affected")).isEqualTo("The damage affects 1 of the 1 snapshot: 1."));
    clickOn(onWindow(() -> lookup("#grid-failure .hyperlink").<Node>query()));
    assertThat(host.clipboard()).contains("cut short", "DamagedFileException", "varve.log");

    SafeFiles.discardTree(damaged.folder());
    eventually(() -> assertThat(text("#notices")).contains("dropped or moved"));
    interact(() -> shell.current().set(shell.tables().get(1)));
    eventually(() -> assertThat(cells()).containsExactly("2", "b"));
  }

  @Test
  void aFileOutsideTheFolderIsReadOnceTheUserAgrees() {
    IcebergFixture table =
        IcebergFixture.create(
            folder.resolve("t"), "write.data.path", folder.resolve("outside").toString());
    table.append(row(1, "a"));
    drop(table.folder());
    eventually(() -> assertThat(text("#allow")).endsWith("outside"));
    assertThat(onWindow(this::cells)).doesNotContain("a");
    clickOn("#allow");
    eventually(() -> assertThat(cells()).containsExactly("1", "a"));
  }

  @Test
  void aDiffThatCannotBeMadeSaysWhyAndTheRollbackStaysPossible() throws IOException {
    DeltaFixture table = DeltaFixture.create(folder.resolve("t"));
    table.append(row(1, "a"));
    table.overwrite(row(2, "b"));
    Files.delete(table.open().resolve(Selector.LATEST).contents().neededFiles().get(0));
    drop(table.folder());
    eventually(() -> assertThat(text("#grid-failure")).contains("missing"));

    clickOn("#tab-compare");
    eventually(() -> assertThat(text("#diff-failure")).contains("cannot be compared", "missing"));
    clickOn("#roll-back");
    eventually(() -> assertThat(text("#cost .label")).contains("?", "cannot be counted"));
    clickOn("#confirm");
    eventually(() -> assertThat(text("#rollback-title")).contains("is back at"));
    assertThat(Read.head(table.folder())).containsExactly("1|a");
  }

  @Test
  void theJournalListsARollback() {
    DeltaFixture table = DeltaFixture.create(folder.resolve("t"));
    table.append(row(1, "a"));
    table.append(row(2, "b"));
    drop(table.folder());
    eventually(() -> assertThat(cells()).hasSize(4));
    clickOn(stop(1)).clickOn("#roll-back");
    eventually(() -> assertThat(text("#confirm")).contains("1 commit"));
    clickOn("#reason").write("oops").clickOn("#confirm");
    eventually(() -> assertThat(text("#rollback-title")).contains("is back at"));
    clickOn("#rollback-close").push(KeyCode.CONTROL, KeyCode.J);
    eventually(
        () ->
            assertThat(texts("#journal-sheet .grid-cell"))
                .containsSubsequence("rollback to 1", "committed"));
  }
}
