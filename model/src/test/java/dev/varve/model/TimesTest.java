package dev.varve.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2026-03-11|2026-03-10T23:00:00Z",
        "2026-03-11 9:00|2026-03-11T08:00:00Z",
        "2026-03-11T09:00:04,25Z|2026-03-11T09:00:04.250Z",
        "2026-03-11 09:00:04.120 UTC|2026-03-11T09:00:04.120Z",
        "2026-03-11t09:00-0530|2026-03-11T14:30:00Z",
        "2026-03-11 09:00:00+02|2026-03-11T07:00:00Z",
        "1773219600000|2026-03-11T09:00:00Z"
      })
  void readsWhatPeopleType(String typed, Instant meant) {
    assertThat(Times.parse(typed, PARIS)).isEqualTo(meant);
    assertThat(Times.parse(Times.exact(meant, PARIS), Times.UTC)).isEqualTo(meant);
  }

  @ParameterizedTest
  @CsvSource({
    "03/04/2026, year first",
    "2026-02-30, year first",
    "20260311, year first",
    "1773219600, milliseconds",
    "2026-03-29 02:30, skipped",
    "2026-10-25 02:30, happened twice"
  })
  void doesNotGuess(String typed, String words) {
    assertThatThrownBy(() -> Times.parse(typed, PARIS))
        .isInstanceOf(VarveException.class)
        .hasMessageContaining(words);
  }
}
