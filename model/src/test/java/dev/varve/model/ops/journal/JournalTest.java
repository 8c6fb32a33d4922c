package dev.varve.model.ops.journal;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  @TempDir Path root;

  @Test
  void eachWriteIsRecordedWithHowItEnded() {
    Journal journal = new Journal(root.resolve("data/journal.jsonl"));
    PaimonFixture table = PaimonFixture.create(root.resolve("t"));
    table.append(row(1, "a"));
    table.append(row(2, "b"));
    RollbackPlan plan = Rollbacks.plan(table.folder(), 1);
    journal.commit(table.open().info(), plan, new CommitOptions("two\nlines", 0), new Progress());
    assertThatThrownBy(
            () -> journal.commit(table.open().info(), plan, CommitOptions.NONE, new Progress()))
        .isInstanceOf(TableMovedException.class);
    String lead = "|" + table.folder() + "|rollback to 1|";
    String who = "|" + System.getProperty("user.name") + "|main|2|";
    assertThat(Read.lines(journal.read()))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains(lead + "not written|null" + who + "null|The table has changed"),
            line -> assertThat(line).endsWith(lead + "committed|two\nlines" + who + "3|null"));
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
        .isEqualTo("1970-01-01T00:00:01Z|/t|rollback to 1|unknown|r|w|main|2|null|null");
  }
}
