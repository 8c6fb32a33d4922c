package dev.varve.model.proofs;

import static dev.varve.model.Fixture.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.query.sql.Completion;
import dev.varve.model.query.sql.Outcome;
import dev.varve.model.query.sql.Script;
import dev.varve.model.query.sql.Session;
import dev.varve.model.query.syntax.SqlException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Varve's own parsers take any text: they give an answer or an explained refusal, and nothing else.
 */
class FuzzTest {
  private static final int ROUNDS = Proofs.FULL ? 1_000_000 : 5_000;
  private static final List<String> PIECES =
      List.of(
          "'",
          "\"",
          "`",
          "$$",
          "$a$",
          "/*",
          "*/",
          "--",
          "\n",
          "\\",
          "(",
          ")",
          ";",
          ".",
          ",",
          ":",
          "-",
          "+",
          "@",
          " ",
          "\u00a0",
          "\0",
          "é",
          "İ",
          "\ud83d",
          "٣",
          "0",
          "9",
          "99999999999999999999",
          "T",
          "Z",
          "pm",
          "tag:",
          " FOR ",
          " AS OF ",
          " BRANCH ");

  @TempDir Path folder;
  private final Random random = new Random(6);

  @Test
  void times() {
    fuzz(
        ROUNDS,
        text -> {
          Instant time = Times.parse(text, ZoneId.of("Europe/Paris"));
          if (time.isAfter(Instant.EPOCH) && time.isBefore(Instant.parse("9999-01-01T00:00:00Z"))) {
            assertThat(Times.parse(Times.exact(time, Times.UTC), Times.UTC))
                .isEqualTo(time.truncatedTo(ChronoUnit.MILLIS));
          }
        },
        "2026-03-11T09:00:04.120+01:00",
        "Wed, 11 Mar 2026 9:00 pm CET",
        "25/03/2026 02:30 Europe/Paris",
        "20260311T090004Z",
        "1773219600000",
        "3 days ago",
        "March 11th, 2026 at 9am");
  }

  @Test
  void selectors() {
    IcebergFixture table = IcebergFixture.create(folder);
    long id = table.append(row(1, "a"));
    table.table().manageSnapshots().createTag("q1", id).commit();
    History history = table.open().history();
    fuzz(
        ROUNDS,
        text ->
            assertThat(Selectors.find(history, Selectors.parse(history, text)))
                .isEqualTo(history.head("main")),
        "" + id,
        "main@" + id,
        "tag:q1",
        "main");
  }

  @Test
  void statementsAndTheirClauses() {
    IcebergFixture.create(folder).append(row(1, "a"));
    Session session = Scripts.on(folder).session();
    String[] scripts = {
      "SELECT 'a', x.id FROM t FOR BRANCH 'main' TIMESTAMP AS OF '2999-01-01' x /* c */ JOIN"
          + " table_history('t') ON true",
      "INSERT INTO t FOR BRANCH 'main' (id) REPLACE WHERE id IN (1) SELECT 1",
      "SET 'paimon.scan.version' = -1; RESET varve.as_of",
      "ROLLBACK TABLE t TO SNAPSHOT '1'",
      "CREATE VIEW v AS FROM t VERSION AS OF 'main'; DESCRIBE t"
    };
    fuzz(
        ROUNDS / 5,
        text -> {
          Completion.at(text, random.nextInt(text.length() + 1), session);
          Script.parse(text);
        },
        scripts);
    fuzz(
        ROUNDS / 100,
        text ->
            Script.parse(text)
                .forEach(
                    statement -> {
                      if (session.run(statement, new Progress()) instanceof Outcome.Result result) {
                        result.close();
                      }
                    }),
        scripts);
  }

  @ParameterizedTest
  @CsvSource({
    "ICEBERG, version-hint.text",
    "PAIMON, LATEST",
    "PAIMON, EARLIEST",
    "DELTA, _last_checkpoint"
  })
  void aHintNeverChangesTheRows(Fixture.Format format, String name) throws IOException {
    Fixture table = format.create(folder);
    table.append(row(1, "a"));
    table.overwrite(row(2, "b"));
    for (int i = 0; i < ROUNDS / 500; i++) {
      Files.write(
          table.commitFolder().resolve(name),
          mutated("1", "{\"version\":1,\"size\":3}", "v2.metadata.json")
              .getBytes(i % 5 == 0 ? StandardCharsets.UTF_16 : UTF_8));
      assertThat(Read.head(folder)).containsExactly("2|b");
    }
  }

  private void fuzz(int rounds, Consumer<String> parser, String... seeds) {
    int accepted = 0;
    for (int i = 0; i < rounds; i++) {
      String text = mutated(seeds);
      try {
        parser.accept(text);
        accepted++;
      } catch (SqlException e) {
        assertThat(e.excerpt(text) + e.lineAndColumn(text)).as(text).contains("^");
      } catch (VarveException e) {
        assertThat(e.remedy()).as(text).isNotBlank();
      } catch (RuntimeException e) {
        throw new AssertionError(text, e);
      }
    }
    assertThat(accepted).isStrictlyBetween(0, rounds);
  }

  private String mutated(String... seeds) {
    StringBuilder text = new StringBuilder(seeds[random.nextInt(seeds.length)]);
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      int start = random.nextInt(text.length() + 1);
      text.replace(
          start,
          start + random.nextInt(4),
          random.nextInt(3) == 0 ? "" : PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }
}
