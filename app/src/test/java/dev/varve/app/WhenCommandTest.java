package dev.varve.app;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhenCommandTest {
  @TempDir Path folder;

  @Test
  void theAdviceForAnAggregateNamesCommandsAndWorks() {
    Fixture.Format.ICEBERG.create(folder).append(row(1, "a"), row(2, null));

    Run refused = Run.of("when", folder, "--where", "count(*) < 5");

    assertThat(refused.status()).isEqualTo(Run.of("when", folder, "--where", "none > 1").status());
    assertThat(refused.err())
        .contains("one row at a time", "--where true", "varve sql")
        .doesNotContain("menu");
    assertThat(
            Run.of("when", folder, "--where", "true", "--json").json().at("/snapshots/0/matches"))
        .hasToString("2");
    assertThat(Run.of("when", folder, "--where", "lag(id) OVER () > id").err())
        .contains("varve sql", "QUALIFY");
    assertThat(Run.of("rows", folder, "--where", "sum(id) > 1").err()).contains("HAVING");
  }
}
