package dev.varve.model.proofs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.model.Fixture;
import dev.varve.model.Read;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the proofs share. They run a seeded few, or with -Dvarve.proofs=full, their full counts. */
final class Proofs {
  static final boolean FULL = "full".equals(System.getProperty("varve.proofs"));

  private Proofs() {}

  /** With -Dvarve.format, only that format's proofs run. */
  static void assumeChosen(Enum<?> kind) {
    assumeTrue(kind.name().startsWith(System.getProperty("varve.format", "")));
  }

  static void report(String proof, Map<String, Integer> tally) {
    System.out.println("PROOF " + proof + ": " + new TreeMap<>(tally));
  }

  /** All that a reader sees of a table, without what differs from run to run. */
  static String state(Path folder) {
    Table table = Tables.open(folder);
    StringBuilder state = new StringBuilder(table.history().snapshots().size() + " snapshots");
    for (String branch : table.history().branches()) {
      Version head = table.resolve(new Selector.Head(branch));
      state.append(
          "\n" + branch + head.schema().names() + Read.lines(head).stream().sorted().toList());
    }
    // A tag that Varve sets just before a Paimon commit can stay behind, and only keeps files.
    return state
        .append(
            table.history().refs().stream()
                .filter(ref -> ref.kind() == Ref.Kind.TAG)
                .map(Ref::name)
                .filter(name -> !name.matches("before-rollback-.*"))
                .toList())
        .toString();
  }

  static void assertTheLibraryAgrees(Fixture table) throws IOException {
    assertThat(table.libraryLines()).containsExactlyInAnyOrderElementsOf(Read.head(table.folder()));
  }

  /**
   * @return whether there was anything to finish
   */
  static boolean finish(Path folder) {
    List<MaintenanceStep> steps = Tables.open(folder).writer().unfinished();
    steps.stream().findFirst().ifPresent(step -> step.write().run());
    return !steps.isEmpty();
  }
}
