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
import dev.varve.views.catalog.ConnectViewModel;
import dev.varve.views.commit.CommitState.Stage;
import dev.varve.views.commit.RollbackViewModel;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableViewModelTest {
  @TempDir Path root;

  private final Bench bench = new Bench();
  private IcebergFixture fixture;
  private long first;
  private TableViewModel table;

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
    assertThat(table.status().banner().getValue()).isEmpty();

    fixture.append(row(3, "c"));
    table.poll();
    bench.settle();

    assertThat(table.history().matches().getValue()).hasSize(3);
    assertThat(Bench.inView(table.grid())).containsExactly("1|a", "2|b");
    assertThat(table.status().banner().getValue().orElseThrow().text())
        .contains("1 commit behind main", "Read-only");
  }

  @Test
  void aSchemaChangeAfterTheLastSnapshotIsAStopOfItsOwnAndCanBeTakenBack() {
    fixture.dropColumn("name");
    table = bench.open(fixture.folder());
    assertThat(Bench.inView(table.grid())).containsExactly("1", "2");
    assertThat(table.actions().rollBack().isEnabled()).isFalse();

    table.timeline().step(-1);
    preview().confirm().run();
    bench.settle();

    assertThat(Read.head(fixture.folder())).containsExactly("1|a", "2|b");
    assertThat(table.status().banner().getValue().orElseThrow().offer())
        .isEqualTo(Banner.Offer.UNDO);
  }

  @Test
  void aMovedHeadOffersAFreshPreview() {
    table = bench.open(fixture.folder());
    table.timeline().step(-1);
    RollbackViewModel rollback = preview();
    fixture.append(row(3, "c"));

    rollback.confirm().run();
    bench.settle();
    assertThat(rollback.state().failure()).isInstanceOf(TableMovedException.class);
    assertThat(Read.head(fixture.folder())).hasSize(3);

    rollback.previewAgain().getValue().orElseThrow().run();
    bench.settle();
    assertThat(rollback.preview().orElseThrow().route().undone()).hasSize(2);
    assertThat(rollback.confirm().isEnabled()).isTrue();
  }

  @Test
  void aCatalogsFolderNeedsTheUsersWordAndTheCommandCarriesIt() throws IOException {
    fixture.renameAsCatalog();
    table = bench.open(fixture.folder());
    table.timeline().step(-1);
    RollbackViewModel rollback = preview();
    rollback.confirm().run();
    assertThat(rollback.state().stage()).isEqualTo(Stage.PREVIEW);

    rollback.form().consents().set(Consent.NO_CATALOG, true);
    bench.settle();
    rollback.form().reason().set("$(x)");
    rollback.copyCommand().getValue().orElseThrow().run();

    assertThat(rollback.confirm().isEnabled()).isTrue();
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

    table.tab().set(TableViewModel.Tab.COMPARE);
    assertThat(table.compare().headline().getValue()).isEqualTo("1 renamed");
    table.timeline().activate(Handle.B);
    table.timeline().step(-2);
    assertThat(table.compare().headline().getValue()).isEqualTo("the same in both");

    table.tab().set(TableViewModel.Tab.ROWS);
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

    assertThat(table.history().matches().getValue()).containsExactly(table.viewed());
    assertThat(table.status().banner().getValue().orElseThrow().text()).contains("JST");
    assertThatThrownBy(() -> table.timeline().goToTime("2001-01-01"))
        .hasMessageContaining("does not reach back");
  }

  @Test
  void aTableThatVanishesSaysSo() {
    table = bench.open(fixture.folder());
    SafeFiles.discardTree(fixture.folder());

    table.poll();
    bench.settle();

    assertThat(table.header().notices().getValue()).contains("Newer commits cannot be seen");
  }

  @Test
  void aCatalogsFolderOffersToConnect() throws IOException {
    fixture.renameAsCatalog();
    table = bench.open(fixture.folder());

    bench.take(table.header().connect());

    assertThat(bench.shell().dialog().getValue()).containsInstanceOf(ConnectViewModel.class);
  }

  @Test
  void theBannerAndTheListFollowTheSlider() {
    table = bench.open(fixture.folder());
    Supplier<String> banner = Bench.watch(table.status().bannerText());
    Supplier<Integer> selected = Bench.watch(table.history().selectedIndex());
    assertThat(banner.get()).startsWith("This is the table as it is now");

    table.timeline().step(-1);
    assertThat(banner.get()).contains("1 commit behind main");
    assertThat(selected.get()).isEqualTo(1);

    bench.take(table.status().bannerOffer());
    assertThat(selected.get()).isZero();
  }

  private RollbackViewModel preview() {
    table.actions().rollBack().run();
    bench.settle();
    return (RollbackViewModel) table.sheet().getValue();
  }
}
