package dev.varve.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        "1773219600000|2026-03-11T09:00:00Z",
        "1773219600|2026-03-11T09:00:00Z",
        "@1773219600.25|2026-03-11T09:00:00.250Z",
        "202601010030|2025-12-31T23:30:00Z",
        "20260101003015|2025-12-31T23:30:15Z",
        "20260311|2026-03-10T23:00:00Z",
        "20260311_0900|2026-03-11T08:00:00Z",
        "Wed Mar  4 09:00:04 UTC 2026|2026-03-04T09:00:04Z",
        "Wed Mar 11 09:00:04 PM EDT 2026|2026-03-12T01:00:04Z",
        "Wed 11 Mar 09:00:04 GMT 2026|2026-03-11T09:00:04Z",
        "Wed 11 Mar 2026 09:00:04 AM JST|2026-03-11T00:00:04Z",
        "Wed Mar 11 09:00:04 +03 2026|2026-03-11T06:00:04Z",
        "Wed Mar 11 09:00:04 2026 -0500|2026-03-11T14:00:04Z",
        "Thu Jan  1 00:30:00 PST 2026|2026-01-01T08:30:00Z",
        "March 11, 2026, 09:00:04 (UTC+05:30)|2026-03-11T03:30:04Z",
        "March 11, 2026 at 09:00 (UTC-8:00)|2026-03-11T17:00:00Z",
        "March 11, 2026, 09:00 (UTC)|2026-03-11T09:00:00Z",
        "\u00a0“2026/3/11\u202f09:00” |2026-03-11T08:00:00Z",
        "TIMESTAMP '2026-03-11 09:00:00'|2026-03-11T08:00:00Z",
        "11 Mar 2026 09:00:04 CET|2026-03-11T08:00:04Z",
        "Wed, 11 Mar 2026 09:00:04 GMT|2026-03-11T09:00:04Z",
        "March 11th, 2026 at 9:30 p.m.|2026-03-11T20:30:00Z",
        "Mar 11, 2026 12am UTC+2|2026-03-10T22:00:00Z",
        "11-MAR-2026|2026-03-10T23:00:00Z",
        "25.03.2026 9:00|2026-03-25T08:00:00Z",
        "03/25/2026, 9:00 AM|2026-03-25T08:00:00Z",
        "20260311T090004Z|2026-03-11T09:00:04Z",
        "2026-03-11T09:00+09:00[Asia/Tokyo]|2026-03-11T00:00:00Z",
        "2026-03-11 09:00 America/New_York|2026-03-11T13:00:00Z",
        "2026-10-25 02:30 CEST|2026-10-25T00:30:00Z",
        "2026-10-25 02:30 CET|2026-10-25T01:30:00Z"
      })
  void readsWhatPeopleType(String typed, Instant meant) {
    assertThat(Times.parse(typed, PARIS)).isEqualTo(meant);
    assertThat(Times.parse(Times.exact(meant, PARIS), Times.UTC)).isEqualTo(meant);
  }

  @ParameterizedTest
  @CsvSource({
    "03/04/2026, 2026-04-03 or 2026-03-04",
    "03/04/26, year first",
    "2026-03-11 09:00 IST, which zone",
    "2026-03-11 13:00 pm, year first",
    "2026-03-11 9, year first",
    "2026-02-30, year first",
    "2026031109, 2026-03-11 09:00",
    "202602300030, year first",
    "17732196, seconds",
    "2026-03-29 02:30, skipped",
    "2026-10-25 02:30, happened twice"
  })
  void doesNotGuess(String typed, String words) {
    assertThatThrownBy(() -> Times.parse(typed, PARIS))
        .isInstanceOf(VarveException.class)
        .hasMessageContaining(words);
  }

  @Test
  void readsTimesNearNow() {
    Instant now = Instant.parse("2026-03-11T23:30:00Z");
    assertThat(new TypedTime("yesterday 17:00", PARIS).read(now)).isEqualTo("2026-03-11T16:00:00Z");
    assertThat(new TypedTime("2 hours ago", PARIS).read(now)).isEqualTo("2026-03-11T21:30:00Z");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " 5179293 ",
        "'5179293'",
        "“5179293”",
        "`5179293`\r\n",
        "5,179,293",
        "5\u00a0179\u00a0293"
      })
  void readsPastedIds(String pasted) {
    assertThat(Words.pastedNumber(pasted)).contains(5179293L);
  }
}
