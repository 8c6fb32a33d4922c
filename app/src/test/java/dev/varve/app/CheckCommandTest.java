package dev.varve.app;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckCommandTest {
  @TempDir static Path folder;
  private static long spoilt;
  private static long last;

  @BeforeAll
  static void write() {
    Fixture table = Fixture.Format.DELTA.create(folder);
    for (int load = 0; load < 10; load++) {
      int first = load * 300;
      int kinds = load == 8 ? 2 : 3;
      last =
          table.append(
              IntStream.range(0, 300)
                  .filter(i -> i % 3 < kinds)
                  .mapToObj(i -> row(first + i, "kind " + i % 3))
                  .toArray(List<?>[]::new));
      spoilt = load == 8 ? last : spoilt;
    }
  }

  @Test
  void theJsonNamesTheCommitTheColumnAndTheSlice() {
    Run run = Run.of("check", folder, "--json");

    assertThat(run.status()).isZero();
    assertThat(run.json().path("sampled").asBoolean(true)).isFalse();
    assertThat(run.json().path("findings").toString())
        .isEqualTo(
            """
            [{"snapshot":"%d","level":"alert","kind":"slice-missing",\
            "message":"Rows are missing where name = “kind 2”: 0 rows, usually 100.","columns":["name"],\
            "slice":{"column":"name","values":["kind 2"]},"rows":100,"state":"open"}]\
            """
                .formatted(spoilt));
  }

  @Test
  void anOpenAlertFailsOnRequestUnlessItIsOlderThanAsked() {
    assertThat(Run.of("check", folder, "--fail-on-alert").status()).isEqualTo(5);
    assertThat(Run.of("check", folder, "--fail-on-alert", "--since", "1 hour ago").status())
        .isEqualTo(5);

    Run later = Run.of("check", folder, "--fail-on-alert", "--since", last);

    assertThat(later.status()).isZero();
    assertThat(later.out()).startsWith("Nothing is unusual.");
  }

  @ParameterizedTest
  @CsvSource({
    "--key,nope,no column",
    "--branch,dev,no branch",
    "--since,99,99",
    "--since,soon,not a time"
  })
  void badInputIsNamed(String option, String value, String words) {
    Run run = Run.of("check", folder, option, value);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(words);
  }
}
