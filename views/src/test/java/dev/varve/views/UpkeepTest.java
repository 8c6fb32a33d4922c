package dev.varve.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.FormatVersion1;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class UpkeepTest extends WindowTest {
  @Test
  void aHalfMadeRollbackIsFinishedAndItsGuardsAreReleasedOnceThatIsSafe() throws IOException {
    PaimonFixture table = FormatVersion1.paimon("append", folder.resolve("t"));
    Files.delete(table.folder().resolve("schema/schema-2"));

    drop(table.folder());
    eventually(() -> assertThat(text("#notices")).contains("stopped before restoring the schema"));
    clickOn("#finish").clickOn("#confirm");
    eventually(() -> assertThat(header()).containsExactly("id", "name"));
    assertThat(table.libraryLines()).containsExactly("1|a", "2|b");

    clickOn("#guards");
    eventually(() -> assertThat(text("#upkeep .label")).contains("still needed"));
    assertThat(lookup("#release").queryButton().isDisabled()).isTrue();
    clickOn("Close");
    table.expireAllBut(1);
    eventually(() -> assertThat(text("#table-subtitle")).contains("2 snapshots"));
    clickOn("#guards");
    eventually(() -> assertThat(text("#upkeep .label")).contains("no longer needed"));
    clickOn("#release");
    eventually(() -> assertThat(text("#table-subtitle")).endsWith("1 snapshot"));
    assertThat(table.libraryLines()).containsExactly("1|a", "2|b");
  }

  @Test
  void aTableWhoseGuardIsGoneSaysSoAndIsMadeSafe() throws IOException {
    PaimonFixture table = FormatVersion1.paimon("append", folder.resolve("t"));
    table.dropTags();

    drop(table.folder());
    eventually(() -> assertThat(text("#notices")).contains("guard tag", "is gone"));
    clickOn("#make-safe");
    eventually(() -> assertThat(text("#upkeep .label")).contains("One new snapshot on main"));
    clickOn("#secure");

    eventually(() -> assertThat(text("#table-subtitle")).endsWith("4 snapshots"));
    table.cleanUp();
    assertThat(table.libraryLines()).containsExactly("1|a", "2|b");
  }
}
