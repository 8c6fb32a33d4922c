package dev.varve.model.ops.find;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.format.paimon.PaimonFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TraceTest {
  @TempDir Path folder;

  @Test
  void aConditionThatComesAndGoesIsFollowedThroughARenameAndReadsEachFileOnce() {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(0, null));
    table.addColumn("state");
    long first = table.append(row(1, null, "bad"));
    long gone = table.overwrite(row(2, null, "ok"));
    table.renameColumn("state", "status");
    long back = table.append(row(3, null, "bad"));
    long head = table.append(row(4, null, "bad"));
    Progress progress = new Progress();

    Trace trace = matches(table.open(), "status = 'bad'", progress);

    assertThat(trace.readings().values())
        .extracting(reading -> reading.gap() == null ? reading.value() : reading.gap())
        .containsExactly("no column status", 1L, 0L, 1L, 2L);
    assertThat(progress.rowsRead())
        .as("all but the file that its statistics rule out")
        .isEqualTo(4);
    assertThat(trace.firstPositive()).contains(SnapshotId.of(first));
    assertThat(trace.appearancesAndDisappearances())
        .extracting(snapshot -> snapshot.id().number())
        .containsExactly(first, gone, back);
    assertThat(ids(trace.startOfRun(SnapshotId.of(head)))).containsExactly(gone, back);
    assertThat(ids(trace.startOfRun(SnapshotId.of(gone)))).containsExactly(first, gone);
  }

  @Test
  void anUnreadableSnapshotIsNotTakenForAGoodOne() throws IOException {
    IcebergFixture table = IcebergFixture.create(folder);
    long lost = table.append(row(1, "bad"));
    long next = table.overwrite(row(2, "bad"));
    Files.delete(
        folder.resolve(table.open().resolve(Read.id(lost)).contents().files().get(0).path()));

    Trace trace = matches(table.open(), "name = 'bad'", new Progress());

    assertThat(trace.startOfRun(SnapshotId.of(next)).orElseThrow().before()).isNull();
    assertThat(trace.appearancesAndDisappearances()).isEmpty();
  }

  @Test
  void justBeforeSkipsTheHalfOfAChange() {
    PaimonFixture table =
        PaimonFixture.create(folder, "primary-key=id", "bucket=1", "deletion-vectors.enabled=true");
    long good = table.append(row(1, "ok"));
    long bad = table.append(row(1, "bad"));

    assertThat(bad).isEqualTo(good + 2);
    assertThat(
            ids(
                matches(table.open(), "name = 'bad'", new Progress())
                    .startOfRun(new SnapshotId("main", bad))))
        .containsExactly(good, bad);
  }

  @ParameterizedTest
  @EnumSource(Fixture.Format.class)
  void statisticsAnswerWithoutReadingAndTheLargestStepIsFound(Fixture.Format format) {
    Fixture table = format.create(folder);
    table.append(row(1, "a"));
    long good = table.append(row(2, "a"));
    long bad = table.append(row(900, "a"));
    table.append(row(901, "a"));
    Table opened = table.open();
    Progress progress = new Progress();

    Trace trace =
        Trace.of(
            opened,
            "main",
            ColumnFigure.MAX.of(opened.currentSchema("main").column("id"), null, Times.UTC),
            progress);

    assertThat(ids(trace.largestStep(opened.history().head("main").orElseThrow().id())))
        .containsExactly(good, bad);
    assertThat(progress.rowsRead()).isZero();
  }

  @Test
  void aRowsHistoryListsOnlyItsChanges() {
    IcebergFixture table = IcebergFixture.create(folder);
    table.append(row(2, "other"), row(1, "a"));
    table.append(row(3, "other"));
    table.renameColumn("name", "label");
    table.overwrite(row(1, "b"));
    table.append(row(1, "b"));
    table.overwrite(row(2, "other"));
    Table opened = table.open();

    assertThat(
            RowHistory.of(
                opened,
                "main",
                List.of(opened.currentSchema("main").column("id")),
                row(1),
                Times.UTC,
                new Progress()))
        .extracting(RowHistory.Event::description)
        .containsExactly(
            "added: id 1, name a", "label: a → b", "now on 2 rows, before on 1", "removed");
  }

  private static Trace matches(Table table, String condition, Progress progress) {
    return Trace.of(
        table, "main", new Matches(Matches.parse(condition, table, "main"), Times.UTC), progress);
  }

  private static List<Long> ids(Optional<Trace.Turn> turn) {
    return List.of(
        turn.orElseThrow().before().id().number(), turn.orElseThrow().at().id().number());
  }
}
