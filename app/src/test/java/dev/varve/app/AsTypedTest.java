package dev.varve.app;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.format.iceberg.IcebergFixture;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands as people type them, and text as a terminal shows it. */
class AsTypedTest {
  @TempDir Path folder;
  private IcebergFixture table;

  @BeforeEach
  void twoRows() {
    table = IcebergFixture.create(folder);
    table.append(row(1, "a\u202Eb"), row(2, "c"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- nightly\nSELECT 42 AS n;",
        "--nightly\r\nSELECT 42 AS n",
        "--a=b\nSELECT 42 AS n -- end",
        "\uFEFF-- x\nSELECT 42 AS n",
        "------\nSELECT 42 AS n"
      })
  void aScriptCanBeginWithAComment(String script) {
    assertThat(Run.of("sql", script, "--format", "csv").out().lines()).containsExactly("n", "42");
  }

  @Test
  void aMistypedOptionIsStillWrongUsage() {
    Run run = Run.of("sql", "--formt", "csv", "SELECT 1");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("Unknown option: '--formt'");
    assertThat(Run.of("sql").status()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id desc",
        "id:desc",
        " ID  DESC , name asc",
        "\"id\" desc nulls last",
        "name desc, id"
      })
  void listsCanHaveSpacesQuotesAndSqlsDirections(String order) {
    assertThat(
            Run.of(
                    "rows",
                    folder,
                    "--columns",
                    "name, `id` ",
                    "--order-by",
                    order,
                    "--limit",
                    1,
                    "--format",
                    "csv")
                .out()
                .lines())
        .containsExactly("name,id", "c,2");
  }

  @Test
  void soCanAKey() {
    long first = table.head();
    long second = table.append(row(3, "d"));

    assertThat(
            Run.of("diff", folder, first, second, "--rows", "--key", "id, name", "--json")
                .json()
                .at("/rows/added"))
        .hasSize(1);
    assertThat(
            Run.of("revert", folder, "--snapshot", second, "--key", "id, name", "--json")
                .json()
                .path("removed")
                .asInt())
        .isOne();
  }

  @Test
  void charactersThatChangeDirectionAreEscapedExceptInFiles() {
    assertThat(Run.of("rows", folder).out()).contains("a\\u202Eb").doesNotContain("\u202E");
    assertThat(Run.of("rows", folder, "--columns", "x\u2066").err()).doesNotContain("\u2066");
    long first = table.head();
    assertThat(
            Run.of("diff", folder, first, table.append(row(3, "\u202E")), "--rows", "--json").out())
        .contains("\\u202E");
    Run lines = Run.of("rows", folder, "--format", "jsonl");
    assertThat(lines.out()).doesNotContain("\u202E");
    assertThat(lines.jsonLines().get(0).path("name").asText()).isEqualTo("a\u202Eb");
    assertThat(Run.of("rows", folder, "--format", "csv").out()).contains("a\u202Eb");
  }

  @Test
  void aPersonGetsTheReadableColumnsAndAScriptARefusal() throws IOException {
    table.editMetadata(json -> ((ObjectNode) json.at("/schemas/0/fields/1")).put("type", "date"));

    Run shown = Run.of("rows", folder);
    assertThat(shown.out().lines().map(String::strip)).containsExactly("id", "1", "2");
    assertThat(shown.err()).contains("name (date) cannot be read", "left out");
    assertThat(Run.of("rows", folder, "--format", "jsonl").status()).isEqualTo(1);
    assertThat(Run.of("rows", folder, "--format", "jsonl", "--columns", "id").jsonLines())
        .hasSize(2);
  }
}
