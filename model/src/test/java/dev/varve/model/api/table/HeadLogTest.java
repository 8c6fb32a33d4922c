package dev.varve.model.api.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeadLogTest {
  @ParameterizedTest
  @CsvSource({"9,", "10, 1", "19, 1", "20, 2", "21, 3", "30, 4", "31, 5", "25, 5"})
  void aTimeMeansTheCommitMadeThenElseTheOneInForce(long millis, Long snapshot) {
    long[] times = {10, 20, 20, 30, 25};
    HeadLog log =
        new HeadLog(
            IntStream.range(0, times.length)
                .mapToObj(
                    i ->
                        new HeadLog.Entry(
                            Instant.ofEpochMilli(times[i]), SnapshotId.of(i + 1), false))
                .toList(),
            HeadLog.Tie.FIRST);

    assertThat(log.headAt(Instant.ofEpochMilli(millis)))
        .isEqualTo(Optional.ofNullable(snapshot).map(SnapshotId::of));
  }
}
