package dev.varve.model.ops.findings;

import dev.varve.model.Progress;
import dev.varve.model.api.table.History;
import dev.varve.model.ops.findings.rules.Baseline;
import dev.varve.model.ops.findings.rules.Load;
import dev.varve.model.ops.findings.rules.Metadata;
import dev.varve.model.ops.findings.rules.Rules;
import dev.varve.model.ops.findings.rules.Signal;
import dev.varve.model.types.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Walks a branch's commits in order, and joins what the rules say of each into findings. */
final class Judge {
  /** After so many loads of a new size, that size is usual too. Wrong values never become so. */
  private static final int LOADS_UNTIL_A_NEW_LEVEL = 4;

  private final Rules rules;
  private final Set<String> expected;
  private final List<Run> runs = new ArrayList<>();

  Judge(Set<Integer> key, Set<String> expected) {
    this.rules = new Rules(key);
    this.expected = expected;
  }

  /**
   * @param current the branch's schema now, which may be newer than its last snapshot
   */
  List<Finding> findings(
      List<Load> loads, History history, Schema current, Instant now, Progress progress) {
    for (Load load : loads) {
      progress.check();
      judge(load, loads);
      if (load.index() >= 2 * Baseline.MOST) {
        loads.get(load.index() - 2 * Baseline.MOST).forget();
      }
    }
    if (!loads.isEmpty()) {
      Load last = loads.get(loads.size() - 1);
      Stream.concat(
              Metadata.schema(last.commit().after().schema(), current),
              Metadata.overdue(new Baseline(loads), now).stream())
          .forEach(signal -> runs.add(new Run(last, signal, true)));
    }
    return runs.stream()
        .map(run -> run.toFinding(history, loads, expected.contains(run.id())))
        .toList();
  }

  private void judge(Load load, List<Load> loads) {
    boolean mends = runs.stream().filter(run -> run.isMendedBy(load)).count() > 0;
    Optional<Load> next =
        loads.stream()
            .skip(load.index() + 1L)
            .filter(Load::brings)
            .findFirst()
            .filter(later -> later.change().changed() == 0);
    List<Signal> signals =
        rules.judge(load, new Baseline(loads.subList(0, load.index())), next, mends);
    if (mends && load.change().removed().rows() + load.change().added().rows() > 0) {
      load.setOddInSize(true);
    }
    for (Signal signal : signals) {
      Run run = runs.stream().filter(earlier -> earlier.goesOnIn(signal)).findFirst().orElse(null);
      if (run == null) {
        run = new Run(load, signal, false);
        runs.add(run);
      } else {
        run.add(load, signal);
      }
      if (signal.alert() && !expected.contains(run.id())) {
        load.exclude(signal);
      }
      if (signal.kind().isAboutRows() && run.loads().size() >= LOADS_UNTIL_A_NEW_LEVEL) {
        run.loads().forEach(member -> member.setOddInSize(false));
      }
    }
    runs.forEach(run -> run.passed(load));
  }
}
