package dev.varve.model.api.write;

import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.Words;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Operation;
import dev.varve.model.api.table.Snapshot;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Notices a job that keeps writing to a branch, and would go on after a repair. */
public final class WriteRhythm {
  private static final int SAMPLE = 30;
  private static final int FEWEST_RUNS = 4;
  private static final int MISSED_RUNS_UNTIL_STOPPED = 3;
  private static final double JITTER = 0.2;
  private static final double REGULAR_SHARE = 0.6;

  /** One run of a job often makes several commits, such as a delete and then an append. */
  private static final List<Duration> RUN_LENGTHS =
      List.of(Duration.ZERO, Duration.ofSeconds(20), Duration.ofMinutes(30));

  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm zzz", Locale.US);

  private WriteRhythm() {}

  public static Optional<String> describe(
      History history, String branch, ZoneId zone, Instant now) {
    List<Snapshot> writes =
        history.snapshots().stream()
            .filter(snapshot -> branch.equals(snapshot.branch()) && snapshot.write().isEmpty())
            .filter(
                snapshot ->
                    snapshot.operation() != Operation.ROLLBACK
                        && snapshot.operation() != Operation.COMPACTION)
            .toList();
    List<Snapshot> recent = writes.subList(Math.max(0, writes.size() - SAMPLE), writes.size());
    return RUN_LENGTHS.stream()
        .flatMap(length -> rhythm(runStarts(recent, length), zone, now).stream())
        .findFirst()
        .or(() -> busy(recent, now))
        .map(
            rhythm ->
                "This table gets "
                    + rhythm
                    + writer(recent)
                    + ". Fix or pause that job first, or it will write on top of this change.");
  }

  private static List<Instant> runStarts(List<Snapshot> writes, Duration runLength) {
    List<Instant> starts = new ArrayList<>();
    for (Snapshot write : writes) {
      if (starts.isEmpty() || write.time().isAfter(starts.get(starts.size() - 1).plus(runLength))) {
        starts.add(write.time());
      }
    }
    return starts;
  }

  private static Optional<String> rhythm(List<Instant> runs, ZoneId zone, Instant now) {
    if (runs.size() < FEWEST_RUNS) {
      return Optional.empty();
    }
    long[] gaps =
        IntStream.range(1, runs.size())
            .mapToLong(i -> Duration.between(runs.get(i - 1), runs.get(i)).toMillis())
            .sorted()
            .toArray();
    Duration period = Duration.ofMillis(gaps[gaps.length / 2]);
    long onBeat =
        Arrays.stream(gaps)
            .filter(gap -> Math.abs(gap - period.toMillis()) <= JITTER * period.toMillis())
            .count();
    Instant last = runs.get(runs.size() - 1);
    if (onBeat < REGULAR_SHARE * gaps.length
        || now.isAfter(last.plus(period.multipliedBy(MISSED_RUNS_UNTIL_STOPPED)))) {
      return Optional.empty();
    }
    String every = Words.span(period).replaceFirst("^1 ", "");
    return Optional.of(
        "a commit every "
            + every
            + (every.equals("day") ? ", last at " + CLOCK.format(last.atZone(zone)) : ""));
  }

  private static Optional<String> busy(List<Snapshot> writes, Instant now) {
    long lastHour =
        writes.stream()
            .filter(write -> write.time().isAfter(now.minus(Duration.ofHours(1))))
            .count();
    return lastHour < FEWEST_RUNS
        ? Optional.empty()
        : Optional.of(
            "frequent commits ("
                + (lastHour == SAMPLE ? "at least " : "")
                + lastHour
                + " in the last hour)");
  }

  private static String writer(List<Snapshot> writes) {
    return writes.stream()
        .map(Snapshot::writer)
        .filter(Objects::nonNull)
        .collect(groupingBy(name -> name, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(most -> ", written by " + most.getKey())
        .orElse(" from a writer that does not name itself");
  }
}
