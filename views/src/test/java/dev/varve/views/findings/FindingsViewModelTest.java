package dev.varve.views.findings;

import static dev.varve.model.Fixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.views.Bench;
import dev.varve.views.commit.CommitViewModel;
import dev.varve.views.table.TableViewModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindingsViewModelTest {
  @TempDir Path root;
  private final Bench bench = new Bench();
  private Fixture fixture;
  private TableViewModel table;
  private FindingsViewModel findings;
  private Supplier<Optional<FindingTexts>> current;

  @BeforeEach
  void aLoadWithNullsAndAGoodOneAfterIt() {
    fixture = Fixture.Format.DELTA.create(root.resolve("t"));
    IntStream.range(0, 8)
        .forEach(
            load ->
                fixture.append(
                    IntStream.range(0, 50)
                        .mapToObj(i -> row(load * 50 + i, load == 6 && i < 30 ? null : "a"))
                        .toArray(List<?>[]::new)));
    table = bench.open(fixture.folder());
    findings = table.findings();
    current = Bench.watch(findings.current());
    table.tab().set(TableViewModel.Tab.FINDINGS);
    bench.settle();
  }

  @AfterEach
  void close() {
    bench.shell().stop();
    bench.settle();
  }

  @Test
  void aFindingLeadsToItsRowsAndToARepairAfterWhichItIsSettled() {
    assertThat(current.get().orElseThrow().headline()).isEqualTo("name is null");
    assertThat(table.timeline().flagged().getValue())
        .extracting(stop -> stop.snapshot().id().number())
        .containsExactly(7L);

    bench.pick(findings.actions().getValue(), "Show the rows");
    assertThat(table.compare().rows().rows().grid().rowCount()).isEqualTo(30);

    table.tab().set(TableViewModel.Tab.FINDINGS);
    bench.pick(findings.actions().getValue(), "Undo only");
    CommitViewModel<?> revert = (CommitViewModel<?>) table.sheet().getValue();
    bench.run(revert.confirm());
    bench.run(revert.close());

    assertThat(Read.head(fixture.folder())).hasSize(350);
    assertThat(current.get().orElseThrow().standing())
        .contains("out of the table since snapshot 9");
    assertThat(table.timeline().flagged().getValue()).isEmpty();
  }

  @Test
  void aMarkIsKeptOutsideTheTableAndCanBeTakenBack() throws IOException {
    var untouched = Read.fingerprint(fixture.folder());

    bench.pick(findings.actions().getValue(), "Mark as expected");
    assertThat(current.get().orElseThrow().weight()).isEqualTo(FindingTexts.Weight.SETTLED);
    assertThat(Read.fingerprint(fixture.folder())).isEqualTo(untouched);

    bench.pick(findings.actions().getValue(), "No longer");
    assertThat(current.get().orElseThrow().weight()).isEqualTo(FindingTexts.Weight.ALERT);
  }
}
