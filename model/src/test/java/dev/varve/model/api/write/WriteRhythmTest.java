package dev.varve.model.api.write;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.format.iceberg.IcebergFixture;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteRhythmTest {
  @TempDir Path folder;

  @Test
  void varvesOwnWritesAreNoJob() {
    IcebergFixture table = IcebergFixture.create(folder);
    for (int id = 0; id < 3; id++) {
      table.append(row(id, "a"));
    }
    Scripts.on(folder).run("INSERT INTO t SELECT 7, 'mine'");
    assertThat(rhythm(table)).isEmpty();

    table.append(row(4, "a"));
    assertThat(rhythm(table))
        .hasValueSatisfying(text -> assertThat(text).contains("pause that job"));
  }

  private static Optional<String> rhythm(IcebergFixture table) {
    return WriteRhythm.describe(table.open().history(), "main", Times.UTC, Instant.now());
  }
}
