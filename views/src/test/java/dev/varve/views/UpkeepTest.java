package dev.varve.views;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Rollbacks;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class UpkeepTest extends WindowTest {
  @Test
  void aHalfMadeRollbackIsFinishedAndItsGuardsAreReleasedOnceThatIsSafe() throws IOException {
    PaimonFixture table = PaimonFixture.create(folder.resolve("t"));
    long good = table.append(row(1, "a"));
    table.addColumn("extra");
    table.overwrite(row(2, "b", "x"));
    Rollbacks.to(table.folder(), good);
    Files.delete(table.folder().resolve("schema/schema-2"));

    drop(table.folder());
    eventually(() -> assertThat(text("#notices")).contains("stopped before restoring the schema"));
    clickOn("#finish").clickOn("#confirm");
    eventually(() -> assertThat(header()).containsExactly("id", "name"));
    assertThat(table.libraryLines()).containsExactly("1|a");

    clickOn("#guards");
    eventually(() -> assertThat(text("#upkeep .label")).contains("still needed"));
    assertThat(lookup("#confirm").queryButton().isDisabled()).isTrue();
    clickOn("Close");
    table.expireAllBut(1);
    eventually(() -> assertThat(text("#table-subtitle")).contains("2 snapshots"));
    clickOn("#guards").clickOn("#confirm");
    eventually(() -> assertThat(text("#table-subtitle")).endsWith("1 snapshot"));
    assertThat(table.libraryLines()).containsExactly("1|a");
  }
}
