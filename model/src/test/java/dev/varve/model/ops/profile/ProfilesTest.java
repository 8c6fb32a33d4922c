package dev.varve.model.ops.profile;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.varve.model.AwkwardValues;
import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.ops.diff.RowChange;
import dev.varve.model.ops.diff.RowDiff;
import dev.varve.model.ops.profile.ColumnProfile.Bin;
import dev.varve.model.ops.profile.ColumnProfile.Frequency;
import dev.varve.model.ops.profile.ColumnProfile.Quartiles;
import dev.varve.model.ops.sample.Samples;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.Literals;
import dev.varve.model.query.sql.Outcome;
import dev.varve.model.query.sql.Script;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProfilesTest {
  private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void theFiguresAreThoseOfTheLiveRowsThatPassTheFilter(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    table.append(row(1, "a"), row(2, "b"), row(99, "gone"));
    table.delete(99, row(1, "a"), row(2, "b"));
    table.append(row(3, "b"), row(4, null), row(70, "it's"), row(500, "far"));
    Version head = table.open().resolve(Selector.LATEST);
    Filter filter = Filter.parse("id < 100 -- near", head.schema());

    List<ColumnProfile> both =
        Profiles.of(head, head.schema().columns(), filter, PARIS, new Progress());

    ColumnProfile id = both.get(0);
    assertThat(List.of(id.rows(), id.nulls(), id.min(), id.max())).hasToString("[5, 0, 1, 70]");
    assertThat(id.quartiles()).hasToString("Quartiles[lower=2, median=3, upper=4, exact=true]");
    assertThat(id.histogram().bins()).hasSize(36);
    assertThat(id.histogram().bins().get(1).filter()).isEqualTo("\"id\" >= 2 AND \"id\" < 4");
    assertThat(id.histogram().bins().get(1).count()).isEqualTo(2);
    ColumnProfile name = both.get(1);
    assertThat(name.nulls()).isOne();
    assertThat(name.distinct()).isEqualTo(Count.exactly(3));
    assertThat(name.top())
        .extracting(Frequency::value, Frequency::count)
        .containsExactly(tuple("b", 2L), tuple("a", 1L), tuple("it's", 1L));
    assertThat(Profiles.of(Read.byLibrary(head), name.column(), filter, PARIS, new Progress()))
        .isEqualTo(name);
  }

  @ParameterizedTest
  @MethodSource("dev.varve.model.AwkwardValues#columns")
  void eachFilterKeepsJustTheRowsThatWereCounted(Relation rows) {
    ColumnProfile profile = profile(rows);

    assertThat(profile.isExact()).isTrue();
    assertThat(profile.top()).hasSize((int) profile.distinct().value());
    assertThat(profile.top().stream().mapToLong(Frequency::count).sum())
        .isEqualTo(profile.rows() - 1);
    assertFiltersAgree(rows, profile);
  }

  @Test
  void filtersAgreeWhereStatisticsPruneFiles() {
    IcebergFixture table = IcebergFixture.create(folder);
    table
        .table()
        .updateSchema()
        .addColumn("x", org.apache.iceberg.types.Types.DoubleType.get())
        .commit();
    table.append(row(1, "a", -0.0));
    table.append(row(2, "a", 0.0), row(3, "a", Double.NaN));
    table.append(row(4, "a", 0.3), row(5, "a", Double.NaN), row(6, "a", 0.3));
    table.append(row(7, "a", Double.POSITIVE_INFINITY), row(8, "a", null));
    Version head = table.open().resolve(Selector.LATEST);

    ColumnProfile x = Profiles.of(head, head.schema().column("x"), null, PARIS, new Progress());

    assertThat(List.of(x.min(), x.max())).containsExactly(0.0, Double.POSITIVE_INFINITY);
    assertThat(x.quartiles()).isEqualTo(new Quartiles(0.0, 0.3, 0.3, true));
    assertThat(x.histogram().notFinite())
        .extracting(Frequency::value, Frequency::count)
        .containsExactly(tuple(Double.POSITIVE_INFINITY, 1L), tuple(Double.NaN, 2L));
    countsByFilter(x).entrySet().stream()
        .filter(counted -> counted.getValue() > 0)
        .forEach(
            counted ->
                assertThat(AwkwardValues.count(head, counted.getKey(), PARIS))
                    .as(counted.getKey())
                    .isEqualTo(counted.getValue()));
  }

  @Test
  void everyColumnOfTheSamplesAgreesWithItsFilters() {
    for (Path sample : Samples.write(folder, Instant.parse("2026-03-30T12:00:00Z"))) {
      Version head = Tables.open(sample).resolve(Selector.LATEST);

      assertThat(Profiles.of(head, head.schema().columns(), null, PARIS, new Progress()))
          .isNotEmpty()
          .allSatisfy(profile -> assertFiltersAgree(head, profile));
    }
  }

  @Test
  void aResultOfSqlHasAProfile() {
    IcebergFixture.create(folder).append(row(1, "a"), row(2, "b"));
    String sql = "SELECT if(id = 1, 'infinity', '2026-01-01')::DATE AS day FROM t";

    try (Outcome.Result result =
        (Outcome.Result)
            Scripts.on(folder).session().run(Script.parse(sql).get(0), new Progress())) {
      Frequency infinite = profile(result.rows()).histogram().notFinite().get(0);

      assertThat(infinite.count()).isOne();
      assertThat(AwkwardValues.count(result.rows(), infinite.filter(), PARIS)).isOne();
    }
  }

  @Test
  void aDiffHasAProfile() {
    IcebergFixture table = IcebergFixture.create(folder);
    long before = table.append(row(1, "a"), row(2, "b"));
    table.overwrite(row(2, "b"), row(3, "c"), row(4, "c"));
    Table opened = table.open();
    DiffPlan plan =
        DiffPlan.between(opened.resolve(Read.id(before)), opened.resolve(Selector.LATEST));

    try (RowDiff diff = RowDiff.of(plan, Set.of(), new Progress())) {
      assertThat(profile(diff.table(Set.of(RowChange.Kind.values()))).top())
          .extracting(Frequency::value, Frequency::count)
          .containsExactly(tuple("added", 2L), tuple("removed", 1L));
    }
  }

  @Test
  void daysStartAtMidnightInTheZone() {
    Relation rows =
        AwkwardValues.column(
            new DataType.Timestamp("timestamptz", true, false),
            Instant.parse("2025-10-10T12:00:00Z"),
            Instant.parse("2025-11-05T12:00:00Z"));

    assertThat(profile(rows).histogram().bins())
        .hasSize(27)
        .allMatch(bin -> ((Instant) bin.to()).atZone(PARIS).getHour() == 0);
  }

  @Test
  void aNestedColumnHasItsNullsAndNoRowsHaveNoFigures() {
    ColumnProfile lists =
        profile(
            AwkwardValues.column(
                new DataType.ListOf(Field.of(2, "e", DataType.Simple.INT)), List.of(1), List.of()));
    ColumnProfile none =
        profile(AwkwardValues.relation(List.of(Field.of(1, "v", DataType.Simple.INT)), List.of()));

    assertThat(List.of(lists.rows(), lists.nulls())).containsExactly(4L, 1L);
    assertThat(lists.distinct()).isNull();
    assertThat(none)
        .isEqualTo(
            new ColumnProfile(
                none.column(),
                0,
                0,
                "\"v\" IS NULL",
                Count.exactly(0),
                null,
                null,
                null,
                List.of(),
                true,
                null));
  }

  static Stream<Arguments> pairs() {
    DataType date = new DataType.Simple("date", DataType.Kind.DATE);
    return Stream.of(
        Arguments.of(
            AwkwardValues.column(DataType.Simple.INT, 1, 50),
            AwkwardValues.column(
                new DataType.Decimal(6, 2), new BigDecimal("50.00"), new BigDecimal("-7.25"))),
        Arguments.of(
            AwkwardValues.column(DataType.Simple.LONG, (1L << 53) + 1, 1L << 53, 3L),
            AwkwardValues.column(DataType.Simple.DOUBLE, 3.0, Double.NaN, -0.0)),
        Arguments.of(
            AwkwardValues.column(date, LocalDate.of(2026, 1, 1), Literals.infinities(date).get(1)),
            AwkwardValues.column(
                new DataType.Timestamp("tz", true, false),
                Instant.parse("2025-12-31T23:00:00Z"),
                Instant.parse("2026-01-03T10:00:00Z"))),
        Arguments.of(
            AwkwardValues.column(
                new DataType.Timestamp("ns", true, true),
                Instant.parse("2026-01-01T00:00:00.000000700Z")),
            AwkwardValues.column(
                new DataType.Timestamp("ts", false, false),
                LocalDateTime.parse("2026-01-01T01:00:05"))),
        Arguments.of(
            AwkwardValues.column(DataType.Simple.INT),
            AwkwardValues.column(DataType.Simple.LONG, 4L, 9L)));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void aPairSharesItsBinsAndValues(Relation a, Relation b) {
    ProfilePair pair = Profiles.pair(side(a), side(b), PARIS, new Progress());

    assertThat(pair.sharedType()).isNotNull();
    assertThat(pair.a().top().stream().map(Frequency::value))
        .doesNotHaveDuplicates()
        .containsExactlyElementsOf(pair.b().top().stream().map(Frequency::value).toList());
    assertThat(pair.a().histogram().bins().stream().map(Bin::from))
        .containsExactlyElementsOf(pair.b().histogram().bins().stream().map(Bin::from).toList());
    assertThat(pair.a().distinct()).isEqualTo(profile(a).distinct());
    assertFiltersAgree(a, pair.a());
    assertFiltersAgree(b, pair.b());
  }

  @Test
  void columnsThatCannotBeComparedKeepTheirOwnProfiles() {
    Relation a = AwkwardValues.column(DataType.Simple.INT, 1, 2);
    Relation b = AwkwardValues.column(DataType.Simple.STRING, "1");

    assertThat(Profiles.pair(side(a), side(b), PARIS, new Progress()))
        .isEqualTo(new ProfilePair(profile(a), profile(b), null));
  }

  @Test
  void manyValuesAreEstimatedAndSaySoButCountsStayExact() {
    int size = 2_000_000;
    Relation rows =
        AwkwardValues.relation(
            List.of(Field.of(1, "v", DataType.Simple.INT)),
            IntStream.range(0, size)
                .mapToObj(i -> List.<Object>of(i % 100 == 0 ? 100 : i))
                .toList());

    ColumnProfile all = profile(rows);
    ColumnProfile half =
        Profiles.of(
            rows,
            all.column(),
            Filter.parse("v < 1000000 AND v <> 100", rows.schema()),
            PARIS,
            new Progress());

    assertThat(List.of(all.distinct().exact(), all.quartiles().exact(), all.topExact()))
        .containsOnly(false);
    assertThat(all.distinct().value()).isCloseTo(1_980_001, withinPercentage(1));
    assertThat((Integer) all.quartiles().median()).isCloseTo(990_000, withinPercentage(1));
    assertThat(all.top()).containsExactly(new Frequency(100, 20_000, "\"v\" = 100"));
    assertThat(all.histogram().bins().stream().skip(1).map(Bin::count))
        .hasSize(39)
        .containsOnly(49_500L);
    assertThat(half.distinct()).isEqualTo(Count.exactly(990_000));
    assertThat(half.isExact()).isTrue();
  }

  @Test
  void aWideTableIsProfiledInBatchesAndCanBeCancelled() {
    List<Field> columns =
        IntStream.range(0, 120)
            .mapToObj(i -> Field.of(i, "c" + (119 - i), DataType.Simple.INT))
            .toList();
    Relation rows =
        AwkwardValues.relation(
            columns, List.of(IntStream.range(0, 120).<Object>mapToObj(i -> i).toList()));
    Progress progress = new Progress();

    assertThat(Profiles.of(rows, columns, Filter.parse("c0 = 119", rows.schema()), PARIS, progress))
        .extracting(ColumnProfile::max)
        .containsExactlyElementsOf(IntStream.range(0, 120).boxed().toList());
    progress.cancel();
    assertThatThrownBy(() -> Profiles.of(rows, columns, null, PARIS, progress))
        .isInstanceOf(CancellationException.class);
  }

  private static void assertFiltersAgree(Relation rows, ColumnProfile profile) {
    Map<String, Long> counts = countsByFilter(profile);
    assertThat(AwkwardValues.counts(rows, counts.keySet(), PARIS))
        .as(counts.keySet().toString())
        .containsExactlyElementsOf(counts.values());
  }

  private static Map<String, Long> countsByFilter(ColumnProfile profile) {
    Map<String, Long> counts = new LinkedHashMap<>(Map.of(profile.nullFilter(), profile.nulls()));
    profile.top().forEach(found -> counts.put(found.filter(), found.count()));
    if (profile.histogram() != null) {
      List<Bin> bins = profile.histogram().bins();
      List<Frequency> others = profile.histogram().notFinite();
      bins.forEach(bin -> counts.put(bin.filter(), bin.count()));
      others.forEach(found -> counts.put(found.filter(), found.count()));
      assertThat(bins).hasSizeBetween(1, 41);
      assertThat(
              bins.stream().mapToLong(Bin::count).sum()
                  + others.stream().mapToLong(Frequency::count).sum())
          .isEqualTo(profile.rows() - profile.nulls());
    }
    return counts;
  }

  private static ColumnProfile profile(Relation rows) {
    return Profiles.of(rows, rows.schema().columns().get(0), null, PARIS, new Progress());
  }

  private static Profiles.Side side(Relation rows) {
    return new Profiles.Side(rows, rows.schema().columns().get(0), null);
  }
}
