package dev.varve.model.query.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.storage.SpillLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillLimitTest {
  @TempDir Path folder;

  @AfterEach
  void restoreTheLimit() {
    System.clearProperty(SpillLimit.PROPERTY);
  }

  @Test
  void aRunawayQueryStopsAtTheLimitAndLeavesNothingBehind() {
    System.setProperty(SpillLimit.PROPERTY, "20");
    Path scratch;
    try (Engine engine = Engine.start(Times.UTC, new Progress())) {
      scratch = engine.scratch();
      assertThatThrownBy(
              () ->
                  engine.execute(
                      "CREATE TABLE t AS SELECT hash(i) AS a, hash(-i) AS b FROM range(400000000)"
                          + " r(i)"))
          .hasMessageContainingAll("20.0 MB of temporary files", "Varve's limit");
    }
    assertThat(scratch).doesNotExist();
  }

  @Test
  void theLimitIsBelowTheFreeSpace() throws IOException {
    System.setProperty(SpillLimit.PROPERTY, "" + Integer.MAX_VALUE);

    SpillLimit limit = SpillLimit.in(folder);

    assertThat(limit.bytes()).isPositive().isLessThan(Files.getFileStore(folder).getUsableSpace());
    assertThat(limit.exceeded("1GB", new IOException()).problem())
        .contains("half of the room left");
  }
}
