package dev.varve.model.ops.find;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.query.scan.Scan;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.SharedType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many rows repeat a value that an earlier row has. Nulls repeat nothing. */
final class Duplicates extends Measure {
  private static final List<Field> TEXT = List.of(Field.of(0, "v", DataType.Simple.STRING));
  private static final List<Field> MEMBER =
      List.of(Field.of(0, "split", DataType.Simple.INT), Field.of(1, "step", DataType.Simple.INT));
  private static final List<Field> COUNT =
      List.of(Field.of(0, "step", DataType.Simple.INT), Field.of(1, "rows", DataType.Simple.LONG));

  private final Field followed;

  Duplicates(Field followed) {
    this.followed = followed;
  }

  @Override
  Map<SnapshotId, Reading> read(List<Step> steps, Progress progress) {
    Map<SnapshotId, Reading> readings = new HashMap<>();
    Step.bySchema(steps)
        .forEach(
            (schema, alike) -> {
              Field column = schema.find(followed.id()).orElse(null);
              try {
                if (column != null) {
                  readings.putAll(measure(alike, column, progress));
                  return;
                }
                alike.forEach(
                    step ->
                        readings.put(step.id(), Reading.missing("no column " + followed.name())));
              } catch (VarveException e) {
                alike.forEach(step -> readings.put(step.id(), Reading.unreadable(e.problem())));
              }
            });
    return readings;
  }

  private static Map<SnapshotId, Reading> measure(
      List<Step> steps, Field column, Progress progress) {
    Map<String, Integer> numbers = new HashMap<>();
    List<GuardedSplit> splits = new ArrayList<>();
    steps.forEach(
        step ->
            step.splits()
                .forEach(
                    split ->
                        numbers.computeIfAbsent(
                            split.identity(),
                            unused -> {
                              splits.add(new GuardedSplit(split));
                              return splits.size() - 1;
                            })));
    return Scanner.over(splits, progress)
        .run(
            scanner -> {
              load(scanner, splits, column, progress);
              Map<SnapshotId, Reading> readings = new HashMap<>();
              for (List<Step> run : runs(steps)) {
                List<List<Integer>> members =
                    run.stream()
                        .map(
                            step ->
                                step.splits().stream()
                                    .map(split -> requireNonNull(numbers.get(split.identity())))
                                    .toList())
                        .toList();
                long[] repeats = repeats(scanner.engine(), members);
                Optional<VarveException> failure = Optional.empty();
                for (int i = 0; i < run.size(); i++) {
                  failure =
                      Stream.concat(
                              failure.stream(),
                              members.get(i).stream()
                                  .flatMap(split -> splits.get(split).failure().stream()))
                          .findFirst();
                  readings.put(
                      run.get(i).id(),
                      failure.isPresent()
                          ? Reading.unreadable(failure.get().problem())
                          : Reading.of(repeats[i], false));
                }
              }
              return readings;
            });
  }

  /** SQL takes -0.0 for 0.0, and tells maps apart by their order. */
  private static void load(
      Scanner scanner, List<GuardedSplit> splits, Field column, Progress progress) {
    DataType type = column.type();
    if (type.children().isEmpty() && !type.is(DataType.Kind.VARIANT)) {
      scanner.bind("t", splits, ScanRequest.of(List.of(column)).withRowIds(), List.of("v"));
    } else {
      SharedType shared = new SharedType(type, type);
      scanner.bind(
          "t",
          splits.stream()
              .map(
                  split ->
                      Scanner.mapped(
                          split,
                          List.of(column),
                          row ->
                              Arrays.asList(
                                  row.get(0) == null ? null : shared.canonical(row.get(0), false)),
                          progress))
              .toList(),
          ScanRequest.of(TEXT).withRowIds(),
          List.of("v"));
    }
    scanner
        .engine()
        .execute(
            "CREATE TABLE seen AS SELECT "
                + Scan.SPLIT
                + " AS split, v, "
                + (type.isFloating() ? "v = 0 AND signbit(v)" : "false")
                + " AS negative FROM t WHERE v IS NOT NULL");
  }

  /**
   * Lines of steps, each from a whole snapshot through appends on it. Where appends fork, the lines
   * share their start.
   */
  private static List<List<Step>> runs(List<Step> steps) {
    Map<SnapshotId, Step> byId = steps.stream().collect(toMap(Step::id, step -> step));
    Set<SnapshotId> bases =
        steps.stream().map(Step::base).filter(Objects::nonNull).collect(toSet());
    List<List<Step>> runs = new ArrayList<>();
    for (Step last : steps.stream().filter(step -> !bases.contains(step.id())).toList()) {
      Deque<Step> run = new ArrayDeque<>();
      for (Step step = last; step != null; step = byId.get(step.base())) {
        run.addFirst(step);
      }
      runs.add(List.copyOf(run));
    }
    return runs;
  }

  /** For each step of a run: the values so far, less those that came for the first time. */
  private static long[] repeats(Engine engine, List<List<Integer>> members) {
    engine.register(
        "given",
        MEMBER,
        RowCursor.of(
            () ->
                IntStream.range(0, members.size())
                    .boxed()
                    .flatMap(
                        step ->
                            members.get(step).stream()
                                .map(split -> List.<@Nullable Object>of(split, step)))
                    .iterator()));
    engine.execute("CREATE OR REPLACE TABLE members AS FROM given");
    long[] repeats = new long[members.size()];
    for (String counts :
        List.of(
            "SELECT step, count(*) FROM seen JOIN members USING (split) GROUP BY 1",
            "SELECT step, -count(*) FROM (SELECT min(step) AS step FROM seen JOIN members USING"
                + " (split) GROUP BY v, negative) GROUP BY 1")) {
      engine
          .query(counts, COUNT)
          .forEach(
              row ->
                  repeats[(Integer) requireNonNull(row.get(0))] +=
                      (Long) requireNonNull(row.get(1)));
    }
    Arrays.parallelPrefix(repeats, Long::sum);
    return repeats;
  }
}
