package dev.varve.model.ops.journal;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Fixture;
import dev.varve.model.Kinds;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Scripts;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.Plan;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.repair.WritePreview;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JournalTest {
  @TempDir Path root;

  @Test
  void eachWriteIsRecordedWithHowItEnded() {
    Journal journal = new Journal(root.resolve("data/journal.jsonl"));
    PaimonFixture table = PaimonFixture.create(root.resolve("t"));
    table.append(row(1, "a"));
    table.append(row(2, "b"));
    RollbackPlan plan = Rollbacks.plan(table.folder(), 1);
    journal.commit(
        table.open().info(),
        plan,
        new CommitOptions("two\nlines", 0),
        new WriteDetails(null, null),
        new Progress());
    assertThatThrownBy(
            () ->
                journal.commit(
                    table.open().info(),
                    plan,
                    CommitOptions.NONE,
                    new WriteDetails(null, null),
                    new Progress()))
        .isInstanceOf(TableMovedException.class);
    String lead = "|" + table.folder() + "|rollback to 1|";
    String who = "|" + System.getProperty("user.name") + "|main|2|";
    assertThat(Read.lines(journal.read()))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains(
                        lead
                            + "not written|null"
                            + "|null".repeat(7)
                            + who
                            + "null|The table has changed"),
            line ->
                assertThat(line)
                    .endsWith(
                        lead
                            + "committed|two\nlines|2|1|null|null|null|true|null"
                            + who
                            + "3|null"));
  }

  @ParameterizedTest
  @EnumSource(Kinds.class)
  void rowsThatAreWrittenAgainAsTheyWereDoNotCount(Kinds kind) throws IOException {
    Journal journal = new Journal(root.resolve("journal.jsonl"));
    Fixture table = kind.create(root.resolve("t"));
    String insert = "INSERT OVERWRITE t VALUES (1, 'a'), (2, 'x'), (5, 'e'), (6, 'f')";
    Scripts.on(table.folder()).run("INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'd')");
    Scripts.on(table.folder()).run("INSERT INTO t REPLACE WHERE id = 4 FROM t LIMIT 0");
    int before = table.libraryLines().size();

    try (Plan<WritePreview> plan = Scripts.on(table.folder()).plan(insert)) {
      WriteDetails details = new WriteDetails(insert, plan.preview().effect(new Progress()));
      journal.commit(table.open().info(), plan, CommitOptions.NONE, details, new Progress());
    }

    boolean keyed = !table.open().currentSchema("main").keyIds().isEmpty();
    assertThat(Read.lines(journal.read()))
        .singleElement()
        .asString()
        .contains(
            "|overwrite|committed|null|%d|%d|%s|true|%s|"
                .formatted(before, table.libraryLines().size(), keyed ? "1|1|2" : "2|0|3", insert));
  }

  @Test
  void formatVersionOneOpensWholeAndATornLineHarmsNoOther() throws IOException {
    Journal journal =
        new Journal(
            Files.writeString(
                root.resolve("journal.jsonl"),
                "{\"version\":1,\"id\":\"a\",\"timestamp_ms\":1000,\"who\":\"w\",\"table\":\"/t\",\"branch\":\"main\",\"action\":\"rollback"
                    + " to 1\",\"outcome\":\"unknown\",\"from\":\"2\",\"reason\":\"r\"}\n"
                    + "{\"version\":1,\"id\":\"a\",\"time"));
    journal.run(
        IcebergFixture.create(root.resolve("t")).open().info(), null, "create tag q1", () -> {});
    assertThat(Read.lines(journal.read()))
        .hasSize(2)
        .last()
        .isEqualTo(
            "1970-01-01T00:00:01Z|/t|rollback to 1|unknown|r"
                + "|null".repeat(7)
                + "|w|main|2|null|null");
  }
}
