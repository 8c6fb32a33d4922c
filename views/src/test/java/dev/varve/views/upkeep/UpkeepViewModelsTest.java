package dev.varve.views.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.FormatVersion1;
import dev.varve.model.format.paimon.PaimonFixture;
import dev.varve.views.Bench;
import dev.varve.views.common.Action;
import dev.varve.views.table.TableViewModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpkeepViewModelsTest {
  @TempDir Path root;
  private final Bench bench = new Bench();

  @Test
  void aHalfMadeRollbackIsFinishedAndThenNoLongerOffered() throws IOException {
    PaimonFixture fixture = FormatVersion1.paimon("append", root.resolve("t"));
    Files.delete(fixture.folder().resolve("schema/schema-2"));
    TableViewModel table = bench.open(fixture.folder());
    Supplier<Optional<Action>> offer = Bench.watch(table.header().finish());

    bench.take(table.header().finish());
    bench.run(((FinishViewModel) table.sheet().getValue()).confirm());

    assertThat(offer.get()).isEmpty();
    assertThat(fixture.libraryLines()).containsExactly("1|a", "2|b");
  }

  @Test
  void aGuardThatIsStillNeededCannotBeReleased() throws IOException {
    TableViewModel table = bench.open(FormatVersion1.paimon("append", root.resolve("t")).folder());

    bench.take(table.header().guards());
    GuardsViewModel guards = (GuardsViewModel) table.sheet().getValue();

    assertThat(guards.lines().getValue()).anyMatch(line -> line.contains("still needed"));
    assertThat(guards.release().isEnabled()).isFalse();
  }
}
