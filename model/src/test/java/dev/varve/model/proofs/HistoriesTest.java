package dev.varve.model.proofs;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.varve.model.Fixture;
import dev.varve.model.storage.SafeFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random histories, written by the libraries and by Varve, against a model in memory. */
class HistoriesTest {
  @TempDir Path root;

  @ParameterizedTest
  @EnumSource
  void theHeadAndEveryRetainedSnapshotReadRight(Fixture.Format format) {
    Proofs.assumeChosen(format);
    Map<String, Integer> tally = new HashMap<>();
    int first = Integer.getInteger("varve.seed", 0);
    for (int seed = first;
        seed < first + Integer.getInteger("varve.histories", Proofs.FULL ? 1000 : 7);
        seed++) {
      RandomHistory history = new RandomHistory(format, root.resolve("t" + seed), seed);
      assertThatCode(history::run).as(() -> history.toString()).doesNotThrowAnyException();
      history.steps().forEach(step -> tally.merge(step, 1, Integer::sum));
      tally.merge("histories", 1, Integer::sum);
      SafeFiles.discardTree(root.resolve("t" + seed));
    }
    Proofs.report("histories " + format, tally);
  }
}
