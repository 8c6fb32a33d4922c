package dev.varve.model.ops.trend;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Branches;
import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.model.ops.trend.TrendRequest.Per;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrendTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void aCommitIsJudgedByItsNetNewRowsAndASnapshotByAll(Fixture.Format format) throws IOException {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"), row(2, "b"));
    long second = table.append(row(4, "a"));
    table.compact(row(1, "a"), row(2, "b"), row(4, "a"));
    long compacted = table.head();
    long refresh = table.overwrite(row(1, "a"), row(1, "a"), row(2, "c"), row(4, "a"));
    long removal = table.overwrite(row(4, "a"));

    assertThat(lines(trend("sum(id)", null, null, Per.COMMIT)))
        .containsExactly(first + "|3", second + "|4", refresh + "|3");
    assertThat(lines(trend("count(*) filter (where id > 1)", "name", null, Per.COMMIT)))
        .containsExactly(
            first + "|a|0", first + "|b|1", second + "|a|1", refresh + "|a|0", refresh + "|c|1");
    assertThat(lines(trend("count(*)", null, "id = 4", Per.COMMIT)))
        .containsExactly(first + "|0", second + "|1", refresh + "|0");
    assertThat(lines(trend("sum(id) / count(distinct name) -- mean", null, null, Per.SNAPSHOT)))
        .endsWith(
            first + "|1.5",
            second + "|3.5",
            compacted + "|3.5",
            refresh + "|4.0",
            removal + "|4.0");
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void aMissingColumnIsAGapAndFillingANewOneIsAChange(Fixture.Format format) {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"), row(2, "b"));
    table.addColumn("note");
    long filled = table.overwrite(row(1, "a", "x"), row(2, "b", null));

    Trend trend = trend("count(*) * 10 + count(note)", null, null, Per.COMMIT);

    assertThat(lines(trend)).containsExactly(filled + "|11");
    assertThat(gaps(trend)).containsExactly(first + "|It has no column note.");
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void aLostFileOrABadValueSpoilsOnlyTheSnapshotsThatHaveIt(Fixture.Format format)
      throws IOException {
    Fixture table = format.create(folder);
    long good = table.append(row(1, "5"));
    List<Path> kept = Read.files(folder);
    long lost = table.append(row(2, "6"));
    for (Path file : Read.files(folder)) {
      if (!kept.contains(file) && file.toString().endsWith(".parquet")) {
        Files.delete(file);
      }
    }
    long bad = table.append(row(3, "x"));
    long last = table.append(row(4, "7"));

    Trend commits = trend("sum(name::int)", null, null, Per.COMMIT);
    Trend snapshots = trend("sum(id)", null, null, Per.SNAPSHOT);

    assertThat(lines(commits)).containsExactly(good + "|5", last + "|7");
    assertThat(commits.gaps()).map(gap -> gap.snapshot().id().number()).containsExactly(lost, bad);
    assertThat(lines(snapshots)).endsWith(good + "|1");
    assertThat(snapshots.gaps()).hasSize(3);
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void theOldestCommitLeftIsNotTakenForTheWholeTable(Fixture.Format format) {
    Fixture table = format.create(folder);
    table.append(row(1, "a"));
    long oldest = table.overwrite(row(1, "a"), row(2, "b"));
    table.expireAllBut(1);
    long last = table.append(row(4, "c"));

    Trend trend = trend("sum(id)", null, null, Per.COMMIT);

    assertThat(lines(trend)).containsExactly(last + "|4");
    assertThat(trend.gaps()).map(gap -> gap.snapshot().id().number()).endsWith(oldest);
  }

  @ParameterizedTest
  @EnumSource(names = {"ICEBERG", "PAIMON"})
  void columnsAreFollowedThroughRenamesOnAnyBranch(Fixture.Format format) {
    Fixture table = format.create(folder);
    long first = table.append(row(1, "a"));
    table.renameColumn("name", "it's \"100%s\"");
    table.renameColumn("id", "name");
    long second = table.append(row(2, "b"));
    Branches.create(folder, "dev");
    long aside = table.appendTo("dev", List.of(row(4, "c")));

    assertThat(lines(trend("max(name)", "it's \"100%s\"", "name > 0", Per.COMMIT)))
        .containsExactly(first + "|a|1", second + "|b|2");
    Table opened = table.open();
    TrendRequest onDev =
        TrendRequest.parse(opened, "dev", "sum(name)", null, null, Per.COMMIT, Times.UTC);
    assertThat(lines(Trend.of(opened, onDev, new Progress())))
        .endsWith(second + "|2", aside + "|4")
        .doesNotHaveDuplicates();
  }

  @Test
  void aWidenedColumnGivesOneType() {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(1, "a"));
    table.table().updateSchema().updateColumn("id", Types.LongType.get()).commit();
    table.append(row(1L << 40, "b"));

    assertThat(trend("max(id)", "id", null, Per.COMMIT).points())
        .flatMap(point -> List.of(point.group(), point.value()))
        .containsExactly(1L, 1L, 1L << 40, 1L << 40);
  }

  @Test
  void theHalvesOfAnOverwriteAreOneCommit() {
    IcebergFixture table = IcebergFixture.create(folder);
    long first = table.append(row(1, "a"));
    long other = table.appendTo("staged", List.of(row(1, "a"), row(2, "b")));
    Transaction overwrite = table.table().newTransaction();
    overwrite.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
    DataFile file =
        table.table().snapshot(other).addedDataFiles(table.table().io()).iterator().next();
    overwrite.newAppend().appendFile(file).commit();
    overwrite.commitTransaction();

    assertThat(lines(trend("sum(id)", null, null, Per.COMMIT)))
        .containsExactly(first + "|1", table.head() + "|2");
    assertThat(
            Scripts.on(folder)
                .run(
                    "SELECT id, _change_type, _commit_version FROM table_changes('t', "
                        + first
                        + ")"))
        .containsExactly("1|insert|" + first, "2|insert|" + table.head());
  }

  @ParameterizedTest
  @ValueSource(strings = {"deletion-vectors.enabled=false", "deletion-vectors.enabled=true"})
  void anUpsertCountsOnlyWhereItChangesARow(String option) {
    Fixture table = PaimonFixture.create(folder, "primary-key=id", "bucket=1", option);
    long first = table.append(row(1, "a"), row(2, "b"));
    long second = table.append(row(1, "a"), row(2, "c"), row(4, "d"));

    assertThat(lines(trend("sum(id)", null, null, Per.COMMIT)))
        .containsExactly(first + "|3", second + "|6");
  }

  @Test
  void aLargeRefreshIsJudgedByWhatDiffersAndTooManyGroupsAreRefused() {
    Fixture table = Fixture.Format.ICEBERG.create(folder);
    List<?>[] rows =
        IntStream.range(0, 60_000).mapToObj(id -> row(id, "a")).toArray(List<?>[]::new);
    long first = table.append(rows);
    rows[7] = row(7, "b");
    long refresh = table.overwrite(rows);

    assertThat(lines(trend("max(id)", null, null, Per.COMMIT)))
        .containsExactly(first + "|59999", refresh + "|7");
    assertThat(trend("count(*)", "id", "id >= 59000", Per.SNAPSHOT).points()).hasSize(2000);
    for (String where : List.of("true", "id >= 58999")) {
      assertThatThrownBy(() -> trend("count(*)", "id", where, Per.COMMIT))
          .hasMessageContaining("more than 1,000 values");
    }
  }

  @Test
  void aMetricIsOneAggregateAndTheWorkCanBeCancelled() {
    Fixture table = Fixture.Format.DELTA.create(folder);
    table.append(row(1, "a"));
    for (String metric :
        List.of(
            "",
            "1",
            "id",
            "id + sum(id)",
            "sum(none)",
            "sum(id), 1",
            "sum(id)) + (1",
            "sum(id) FROM t",
            "sum(id); SELECT 1",
            "sum(id) GROUP BY name",
            "sum(id) OVER ()",
            "(SELECT count(*))",
            "max(COLUMNS(*))",
            "unnest(list(id))",
            "count(DISTINCT t)",
            "sum(id) /*")) {
      assertThatThrownBy(() -> trend(metric, null, null, Per.COMMIT))
          .as(metric)
          .isInstanceOf(VarveException.class);
    }
    Progress cancelled = new Progress();
    cancelled.cancel();
    TrendRequest request =
        TrendRequest.parse(table.open(), "main", "count(*)", null, null, Per.COMMIT, Times.UTC);
    assertThatThrownBy(() -> Trend.of(table.open(), request, cancelled))
        .isInstanceOf(CancellationException.class);
  }

  private Trend trend(String metric, String by, String where, Per per) {
    Table table = Tables.open(folder);
    return Trend.of(
        table,
        TrendRequest.parse(table, "main", metric, by, where, per, Times.UTC),
        new Progress());
  }

  /** Without the time. */
  private static List<String> lines(Trend trend) {
    return Read.lines(trend.rows()).stream()
        .map(line -> line.replaceFirst("\\|[^|]*", ""))
        .toList();
  }

  private static List<String> gaps(Trend trend) {
    return trend.gaps().stream().map(gap -> gap.snapshot().id() + "|" + gap.reason()).toList();
  }
}
