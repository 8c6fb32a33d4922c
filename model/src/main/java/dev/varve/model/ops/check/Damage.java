package dev.varve.model.ops.check;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Version;
import dev.varve.model.net.RemoteException;
import dev.varve.model.storage.DamagedFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Finds the snapshots that a damaged file affects. */
public final class Damage {
  private static final Duration MOST_TIME = Duration.ofSeconds(5);
  private static final int MOST_RUNS_NAMED = 8;

  private Damage() {}

  /**
   * "The damage affects 3 of the 9 snapshots: 4 to 6." In a long history it looks at the newest
   * only.
   */
  public static String describe(Table table, DamagedFileException damage, Progress progress) {
    List<Snapshot> all = table.history().snapshots();
    Instant deadline = Instant.now().plus(MOST_TIME);
    BitSet affected = new BitSet();
    int oldest = all.size();
    while (oldest > 0 && Instant.now().isBefore(deadline)) {
      progress.check();
      oldest--;
      affected.set(oldest, needs(table.resolve(Selector.of(all.get(oldest).id())), damage.file()));
    }
    List<String> runs = new ArrayList<>();
    for (int first = affected.nextSetBit(0);
        first >= 0;
        first = affected.nextSetBit(affected.nextClearBit(first))) {
      int last = affected.nextClearBit(first) - 1;
      runs.add(name(all.get(first)) + (last > first ? " to " + name(all.get(last)) : ""));
    }
    return runs.isEmpty()
        ? ""
        : "The damage affects "
            + Words.number(affected.cardinality())
            + " of the "
            + (oldest > 0 ? "newest " : "")
            + Words.count(all.size() - oldest, "snapshot")
            + ": "
            + runs.stream().limit(MOST_RUNS_NAMED).collect(joining(", "))
            + (runs.size() > MOST_RUNS_NAMED ? " and more." : ".");
  }

  private static boolean needs(Version version, Path file) {
    try {
      return version.contents().neededFiles().contains(file);
    } catch (VarveException e) {
      RemoteException.rethrowIfBehind(e);
      return e instanceof DamagedFileException damage && damage.file().equals(file);
    }
  }

  private static String name(Snapshot snapshot) {
    return (List.of("", Ref.MAIN).contains(snapshot.id().scope())
            ? ""
            : snapshot.id().scope() + "@")
        + snapshot.id();
  }
}
