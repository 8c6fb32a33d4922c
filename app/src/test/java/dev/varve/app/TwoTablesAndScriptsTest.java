package dev.varve.app;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.table.Selector;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.journal.Journal;
import dev.varve.model.query.sql.Dialect;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwoTablesAndScriptsTest {
  @TempDir Path root;

  @Test
  void diffTakesItsSecondSideFromAnotherTable() {
    Fixture staging = PaimonFixture.create(root.resolve("staging"));
    long from = staging.append(row(1, "a"), row(2, "b"));
    Fixture live = IcebergFixture.create(root.resolve("live"));
    live.addColumn("note");
    long to = live.append(row(1, "a", "n"), row(2, "x", null), row(3, "c", null));
    List<Object> diff =
        List.of(
            "diff", staging.folder(), from, to, "--other", live.folder(), "--rows", "--key", "ID");

    JsonNode json = Run.of(diff, "--json").json();

    assertThat(json.get("rows").toString().replace('"', '\''))
        .isEqualTo(
            "{'changed':[{'before':{'id':2,'name':'b'},'after':{'id':2,'name':'x','note':null}}],"
                + "'removed':[],'added':[{'id':3,'name':'c','note':null}]}");
    assertThat(Run.of(diff).out())
        .contains("Rows by id: 1 added", "1 value in note, which only TO has");
    assertThat(
            Scripts.on(staging.folder())
                .and("u", live.folder())
                .run(
                    Dialect.VARVE.difference(
                        "t", staging.open(), Selector.LATEST, "u", live.open(), Selector.LATEST)))
        .containsExactlyInAnyOrder("removed|2|b", "added|2|x", "added|3|c");
  }

  @Test
  void aScriptFileMeansTheSameFromAnyEditor() throws IOException {
    Path file = root.resolve("q.sql");
    String script = "-- größe\nSELECT 'é\nb' AS v;\n";
    for (String saved : List.of(script, "\uFEFF" + script.replace("\n", "\r\n"))) {
      Files.writeString(file, saved);
      assertThat(Run.of("sql", "--format=jsonl", "--file", file).out())
          .isEqualTo("{\"v\":\"é\\nb\"}\n");
      Files.writeString(file, saved + "SELECT nope");
      assertThat(Run.of("sql", "--file", file).err()).contains("Line 4, column 8");
    }
    assertThat(List.of(Run.of("sql", "--file", file, "SELECT 1"), Run.of("sql")))
        .allMatch(run -> run.status() == 2 && run.err().contains("or with --file"));
    Run missing = Run.of("sql", "--file", root.resolve("none.sql"));
    assertThat(missing.status()).isEqualTo(1);
    assertThat(missing.err()).contains("There is no file", "none.sql");
    Files.writeString(file, script, StandardCharsets.UTF_16);
    assertThat(Run.of("sql", "--file", file).err()).contains("not UTF-8");
  }

  @Test
  void aWriteThroughAConnectionIsJournalledAsItWasPreviewed() throws IOException {
    Fixture table = PaimonFixture.create(root.resolve("sales.db/t"), "primary-key=id", "bucket=1");
    table.append(row(1, "a"), row(2, "b"), row(3, "c"));
    String insert = "INSERT OVERWRITE scripted.sales.t VALUES (1, 'a'), (2, 'x')";
    Run.of("catalog", "add", "scripted", "--type", "folder", "--warehouse", root);
    try {
      Run refused = Run.of("sql", insert);
      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.err()).contains("scripted is read-only");
      // Scripts rely on this: a step with nothing to write succeeds on any connection.
      assertThat(Run.of("guards", "secure", "scripted:sales.t", "--yes").status()).isZero();
      Run.of("catalog", "writes", "scripted", "on");

      assertThat(Run.of("sql", "--yes", "SELECT 1; " + insert + ";").out())
          .contains("in effect: 1 removed, 1 changed, 0 added", "rows: 3 now, 2 after");
    } finally {
      Run.of("catalog", "remove", "scripted");
    }

    assertThat(table.libraryLines()).containsExactly("1|a", "2|x");
    assertThat(Read.lines(new Journal(Run.FOLDERS.journal()).read()))
        .anyMatch(
            line -> line.contains("|overwrite|committed|null|3|2|1|1|0|true|" + insert + "|"));
  }
}
