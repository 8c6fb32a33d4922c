package dev.varve.model.ops.diff;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Rollbacks;
import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.ops.find.ColumnFigure;
import dev.varve.model.ops.find.Matches;
import dev.varve.model.ops.find.Measure;
import dev.varve.model.ops.find.Reading;
import dev.varve.model.ops.find.Trace;
import dev.varve.model.types.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the row diff and the traces, which skip shared files, against reading every snapshot whole.
 */
class NaiveComparisonTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "iceberg, 1",
    "iceberg, 2",
    "delta, 3",
    "paimon, 4",
    "paimon primary-key=id bucket=2, 5",
    "paimon primary-key=id bucket=1 deletion-vectors.enabled=true, 6"
  })
  void overARandomHistory(String kind, int seed) throws IOException {
    Random random = new Random(seed);
    Table table = randomHistory(kind, random);
    List<Version> versions =
        table.history().snapshots().stream()
            .map(snapshot -> table.resolve(Selector.of(snapshot.id())))
            .toList();

    for (int pair = 0; pair < 10; pair++) {
      assertDiff(
          versions.get(random.nextInt(versions.size())),
          versions.get(random.nextInt(versions.size())),
          pair % 2 == 0);
    }
    Field id = versions.get(0).schema().column("id");
    Field name = versions.get(0).schema().column("name");
    Function<Version, List<Integer>> ids =
        version -> Read.rows(version).stream().map(row -> (Integer) row.get(0)).toList();
    assertTrace(
        table,
        new Matches(Matches.parse("id % 3 = 0 and name is not null", table, "main"), Times.UTC),
        version ->
            Read.rows(version).stream()
                .filter(row -> (Integer) row.get(0) % 3 == 0 && row.get(1) != null)
                .count(),
        0);
    assertTrace(
        table,
        ColumnFigure.SUM.of(id, null, Times.UTC),
        version -> ids.apply(version).stream().mapToLong(n -> n).sum(),
        0);
    assertTrace(
        table,
        ColumnFigure.DUPLICATES.of(id, null, Times.UTC),
        version -> ids.apply(version).size() - ids.apply(version).stream().distinct().count(),
        0);
    assertTrace(
        table,
        ColumnFigure.NULLS.of(name, null, Times.UTC),
        version -> Read.rows(version).stream().filter(row -> row.get(1) == null).count(),
        1);
    assertTrace(
        table,
        ColumnFigure.MAX.of(id, null, Times.UTC),
        version -> ids.apply(version).stream().map(Long::valueOf).max(Long::compare).orElse(null),
        1);
    assertTrace(
        table,
        ColumnFigure.MIN.of(id, null, Times.UTC),
        version -> ids.apply(version).stream().map(Long::valueOf).min(Long::compare).orElse(null),
        -1);
  }

  private Table randomHistory(String kind, Random random) throws IOException {
    String[] words = kind.split(" ", -1);
    Fixture table =
        words.length > 1
            ? PaimonFixture.create(folder, Arrays.copyOfRange(words, 1, words.length))
            : Fixture.Format.valueOf(kind.toUpperCase(Locale.ROOT)).create(folder);
    List<Long> heads = new ArrayList<>(List.of(table.append(row(0, "a"))));
    for (int step = 1; step <= 14; step++) {
      if (step == 7) {
        table.addColumn("extra");
      }
      int width = table.open().currentSchema("main").columns().size();
      List<?>[] rows =
          Stream.generate(
                  () ->
                      row(
                              random.nextInt(9),
                              random.nextInt(4) == 0 ? null : "n" + random.nextInt(2),
                              "x" + random.nextInt(9))
                          .subList(0, width))
              .limit(1 + random.nextInt(5))
              .toArray(List<?>[]::new);
      int choice = random.nextInt(7);
      if (choice == 0 && heads.size() > 1 && step != 7) {
        heads.add(Rollbacks.to(folder, heads.get(random.nextInt(heads.size() - 1))));
      } else if (choice <= 2 && table instanceof IcebergFixture iceberg) {
        heads.add(iceberg.deleteWhere("id", random.nextInt(9)));
      } else {
        heads.add(choice == 3 ? table.overwrite(rows) : table.append(rows));
      }
    }
    return table.open();
  }

  private static void assertDiff(Version before, Version after, boolean keyed) {
    int width = Math.min(before.schema().columns().size(), after.schema().columns().size());
    // A column that was rolled back and added again is another column, and is not compared.
    int shared =
        (int)
            IntStream.range(0, width)
                .filter(
                    i ->
                        before.schema().columns().get(i).id()
                            == after.schema().columns().get(i).id())
                .count();
    List<List<Object>> removed =
        new ArrayList<>(Read.rows(before).stream().map(row -> row.subList(0, shared)).toList());
    List<List<Object>> added = new ArrayList<>();
    for (List<Object> row : Read.rows(after)) {
      if (!removed.remove(row.subList(0, shared))) {
        added.add(row.subList(0, shared));
      }
    }
    List<RowChange> changes = new ArrayList<>();
    try (RowDiff diff =
        RowDiff.of(
            DiffPlan.between(before, after),
            keyed ? Set.of(after.schema().column("id").id()) : Set.of(),
            new Progress())) {
      Arrays.stream(Kind.values())
          .forEach(kind -> diff.forEach(kind, new Progress(), changes::add));
      assertThat(Read.rows(diff.table(EnumSet.allOf(Kind.class)))).hasSameSizeAs(changes);
    }
    assertThat(
            changes.stream()
                .map(RowChange::before)
                .filter(Objects::nonNull)
                .map(row -> row.subList(0, shared)))
        .containsExactlyInAnyOrderElementsOf(removed);
    assertThat(
            changes.stream()
                .map(RowChange::after)
                .filter(Objects::nonNull)
                .map(row -> row.subList(0, shared)))
        .containsExactlyInAnyOrderElementsOf(added);
    assertThat(changes)
        .filteredOn(change -> change.kind() == Kind.CHANGED)
        .allMatch(change -> keyed && change.before().get(0).equals(change.after().get(0)));
  }

  /**
   * @param boundSide on which side of the true value a bound must lie; 0 if there may be none
   */
  private static void assertTrace(
      Table table, Measure measure, Function<Version, Long> naive, int boundSide) {
    Map<SnapshotId, Reading> readings = Trace.of(table, "main", measure, new Progress()).readings();
    assertThat(readings).hasSameSizeAs(table.history().snapshots());
    readings.forEach(
        (id, reading) -> {
          Long expected = naive.apply(table.resolve(Selector.of(id)));
          Long actual = reading.value() == null ? null : ((Number) reading.value()).longValue();
          assertThat(reading.gap()).isNull();
          if (!reading.isBound() || boundSide == 0) {
            assertThat(actual).isEqualTo(expected);
          } else if (expected != null) {
            assertThat((actual - expected) * boundSide).isNotNegative();
          }
        });
  }
}
