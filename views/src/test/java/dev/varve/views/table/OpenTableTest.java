package dev.varve.views.table;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.model.Read;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.model.storage.SafeFiles;
import dev.varve.views.Bench;
import dev.varve.views.commit.CommitViewModel.Stage;
import dev.varve.views.commit.RollbackViewModel;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenTableTest {
  @TempDir Path root;

  private final Bench bench = new Bench();
  private IcebergFixture fixture;
  private long first;
  private OpenTable table;

  @BeforeEach
  void twoCommits() {
    fixture = IcebergFixture.create(root.resolve("it's"));
    first = fixture.append(row(1, "a"));
    fixture.append(row(2, "b"));
  }

  @AfterEach
  void close() {
    table.close();
    bench.settle();
  }

  @Test
  void newCommitsAppearWithoutMovingThePlace() {
    table = bench.open(fixture.folder());
    assertThat(table.banner()).isEmpty();

    fixture.append(row(3, "c"));
    table.poll();
    bench.settle();

    assertThat(table.history().matches()).hasSize(3);
    assertThat(Bench.inView(table.grid())).containsExactly("1|a", "2|b");
    assertThat(table.banner().orElseThrow().text()).contains("1 commit behind main", "Read-only");
  }

  @Test
  void aSchemaChangeAfterTheLastSnapshotIsAStopOfItsOwnAndCanBeTakenBack() {
    fixture.dropColumn("name");
    table = bench.open(fixture.folder());
    assertThat(Bench.inView(table.grid())).containsExactly("1", "2");
    assertThat(table.rollbackTarget()).isEmpty();

    table.timeline().step(-1);
    preview().confirm();
    bench.settle();

    assertThat(Read.head(fixture.folder())).containsExactly("1|a", "2|b");
    assertThat(table.banner().orElseThrow().offer()).isEqualTo(Banner.Offer.UNDO);
  }

  @Test
  void aMovedHeadOffersAFreshPreview() {
    table = bench.open(fixture.folder());
    table.timeline().step(-1);
    RollbackViewModel rollback = preview();
    fixture.append(row(3, "c"));

    rollback.confirm();
    bench.settle();
    assertThat(rollback.failure().orElseThrow()).isInstanceOf(TableMovedException.class);
    assertThat(Read.head(fixture.folder())).hasSize(3);

    rollback.refresh();
    bench.settle();
    assertThat(rollback.preview().orElseThrow().route().undone()).hasSize(2);
    assertThat(rollback.canConfirm()).isTrue();
  }

  @Test
  void aCatalogsFolderNeedsTheUsersWordAndTheCommandCarriesIt() throws IOException {
    fixture.renameAsCatalog();
    table = bench.open(fixture.folder());
    table.timeline().step(-1);
    RollbackViewModel rollback = preview();
    rollback.confirm();
    assertThat(rollback.stage()).isEqualTo(Stage.PREVIEW);

    rollback.consents().set(Consent.NO_CATALOG, true);
    bench.settle();
    rollback.reason().set("$(x)");
    rollback.copyAsCommand();

    assertThat(rollback.canConfirm()).isTrue();
    assertThat(bench.clipboard())
        .contains(
            "it'\\''s' --snapshot="
                + first
                + " '--reason=$(x)' --keep-days=7 --no-catalog --expect-state=")
        .doesNotContain("--yes");
  }

  @Test
  void comparingStartsAtThePreviousSnapshotAndLeavesThePlaceAlone() {
    fixture.renameColumn("name", "label");
    long last = fixture.append(row(3, "c"));
    table = bench.open(fixture.folder());

    table.tab().set(OpenTable.Tab.COMPARE);
    assertThat(table.compare().headline()).isEqualTo("1 renamed");
    table.timeline().activate(Handle.B);
    table.timeline().step(-2);
    assertThat(table.compare().headline()).isEqualTo("the same in both");

    table.tab().set(OpenTable.Tab.ROWS);
    assertThat(table.viewed().snapshot().id().number()).isEqualTo(last);
  }

  @Test
  void searchAndGoToTimeFindASnapshotInTheChosenZone() {
    table = bench.open(fixture.folder());
    Instant time = table.table().history().snapshots().get(0).time();
    bench.context().preferences().localTime().set(true);

    table.history().search().set(" \"" + first + "\" ");
    table.timeline().goToTime(time.atZone(ZoneId.of("Asia/Tokyo")).toLocalDateTime().toString());
    bench.settle();

    assertThat(table.history().matches()).containsExactly(table.viewed());
    assertThat(table.banner().orElseThrow().text()).contains("JST");
    assertThatThrownBy(() -> table.timeline().goToTime("2001-01-01"))
        .hasMessageContaining("does not reach back");
  }

  @Test
  void aTableThatVanishesSaysSo() {
    table = bench.open(fixture.folder());
    SafeFiles.discardTree(fixture.folder());

    table.poll();
    bench.settle();

    assertThat(table.notices()).singleElement().asString().contains("Newer commits cannot be seen");
  }

  private RollbackViewModel preview() {
    table.previewRollback();
    bench.settle();
    return (RollbackViewModel) table.sheet().getValue();
  }
}
