package dev.varve.views.commit;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Read;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.catalog.NewConnection;
import dev.varve.model.format.iceberg.IcebergFixture;
import dev.varve.views.Bench;
import dev.varve.views.catalog.CatalogsViewModel;
import dev.varve.views.journal.JournalViewModel;
import dev.varve.views.refs.RefViewModel;
import dev.varve.views.table.TableViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitViewModelTest {
  @TempDir Path root;
  private final Bench bench = new Bench();
  private IcebergFixture fixture;

  @BeforeEach
  void aBadCommitAndAGoodOne() {
    fixture = IcebergFixture.create(root.resolve("db.db/t"));
    fixture.append(row(1, "a"), row(2, "b"));
    fixture.overwrite(row(1, "bad"), row(2, "bad"));
    fixture.overwrite(row(1, "bad"), row(2, "mended"), row(3, "good"));
  }

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void theJournalHasTheFiguresThatThePreviewShowed() {
    TableViewModel table = bench.open(fixture.folder());
    table.timeline().step(-2);
    bench.run(table.actions().rollBack());
    RollbackViewModel rollback = (RollbackViewModel) table.sheet().getValue();
    CostViewModel cost = rollback.cost();
    Supplier<List<CostViewModel.Card>> cards = Bench.watch(cost.cards());
    Supplier<CommitViewModel.Wording> wording = Bench.watch(rollback.wording());
    bench.take(cost.rows().suggestion());
    assertThat(cards.get())
        .extracting(card -> card.figure() + " " + card.caption())
        .containsExactly("1 row goes away", "2 rows get their old values", "0 rows come back");
    assertThat(wording.get().action()).isEqualTo("Roll back 2 commits");

    bench.run(rollback.confirm());
    assertThat(wording.get().title()).contains("is back at");

    JournalViewModel journal = new JournalViewModel(() -> {}, bench.context());
    bench.settle();
    assertThat(Bench.inView(journal.rows().grid()))
        .singleElement()
        .asString()
        .contains("|committed|1|2|0|null|null|3|2|");
    journal.close();
  }

  @Test
  void aConflictIsTakenBackOnlyOnTheUsersWord() {
    TableViewModel table = bench.open(fixture.folder());
    table.timeline().step(-1);
    bench.run(table.actions().revert());
    WriteViewModel write = (WriteViewModel) table.sheet().getValue();
    Supplier<List<PreviewPart>> parts = Bench.watch(write.parts());
    bench.take(write.cost().rows().suggestion());

    bench.pick(
        parts.get().stream()
            .filter(PreviewPart.Offers.class::isInstance)
            .flatMap(part -> ((PreviewPart.Offers) part).actions().stream())
            .toList(),
        "Take them back too");
    assertThat(write.branch()).isEqualTo("main");
    bench.run(write.confirm());

    assertThat(Read.head(fixture.folder())).containsExactlyInAnyOrder("1|a", "2|b", "3|good");
  }

  @Test
  void aReadOnlyConnectionSaysSoOnThePageAndBeforeAnyPreview() {
    bench
        .context()
        .catalogs()
        .save(
            new NewConnection(
                "lake",
                Connection.Type.FOLDER,
                false,
                Map.of(Setting.WAREHOUSE, root.toString()),
                Map.of()));
    TableViewModel table = bench.open("lake:db.t");
    Supplier<String> readOnly = Bench.watch(table.header().readOnly());
    assertThat(readOnly.get()).contains("lake is read-only");

    table.timeline().step(-1);
    bench.run(table.actions().rollBack());
    CommitViewModel<?> refused = (CommitViewModel<?>) table.sheet().getValue();
    assertThat(refused.state().failure()).hasMessageContaining("lake is read-only");
    assertThat(refused.cost().rows().state().getValue().plan()).isEmpty();

    CatalogsViewModel catalogs = bench.shell().catalogs();
    bench.pick(catalogs.actionsFor(catalogs.connections().get(0)), "Allow writes");
    assertThat(readOnly.get()).isEmpty();
    bench.take(refused.previewAgain());
    assertThat(refused.confirm().isEnabled()).isTrue();
  }

  @Test
  void aBranchIsCheckedAsItsNameIsTyped() {
    TableViewModel table = bench.open(fixture.folder());
    bench.pick(table.actions().forRefs(), "New branch");
    RefViewModel ref = (RefViewModel) table.sheet().getValue();
    Supplier<Boolean> enabled = Bench.watch(ref.confirm().enabled());

    ref.name().set("main");
    bench.settle();
    assertThat(ref.lines().getValue())
        .singleElement()
        .extracting(CheckLine::text)
        .asString()
        .contains("is taken");
    assertThat(enabled.get()).isFalse();

    ref.name().set("dev");
    bench.settle();
    assertThat(enabled.get()).isTrue();
    bench.run(ref.confirm());
    assertThat(table.table().history().branches()).contains("dev");
  }
}
