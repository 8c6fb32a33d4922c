package dev.varve.model.ops.findings;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.WriteMark;
import dev.varve.model.ops.findings.rules.Baseline;
import dev.varve.model.ops.findings.rules.Kind;
import dev.varve.model.ops.findings.rules.Load;
import dev.varve.model.ops.findings.rules.Signal;
import dev.varve.model.ops.findings.summary.BranchCommit;
import dev.varve.model.ops.findings.summary.Leaf;
import dev.varve.model.ops.findings.summary.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A fault while the history is walked: its commits so far, and how much of it was taken back. */
final class Run {
  /** So much of its rows must be taken back for a commit's harm to count as gone. */
  private static final double MOST = 0.9;

  /** A lasting fault may not show in a small load or two. */
  private static final int LONGEST_PAUSE = 3;

  /** One commit's odd rows, as far as its sample has them. */
  private static final class Harm {
    private final Load load;
    private final Set<Long> hashes;
    private final Set<Long> mended = new HashSet<>();
    private @Nullable Snapshot mendedBy;

    Harm(Load load, Signal signal) {
      Sample sample = signal.kind().isLoss() ? load.change().removed() : load.change().added();
      this.load = load;
      this.hashes =
          signal.kind().isAbsence() || signal.rows() == 0 || sample.reach() == 0
              ? Set.of()
              : IntStream.range(0, sample.size())
                  .filter(signal.odd())
                  .mapToObj(row -> sample.hashes()[row])
                  .collect(toSet());
    }
  }

  private final Signal first;
  private final boolean afterTheLoad;
  private final List<Harm> harms = new ArrayList<>();
  private long rows;
  private int pause;

  /**
   * @param afterTheLoad whether it came about since, as a change of schema can without a commit
   */
  Run(Load load, Signal signal, boolean afterTheLoad) {
    this.first = signal;
    this.afterTheLoad = afterTheLoad;
    add(load, signal);
  }

  Signal signal() {
    return first;
  }

  List<Load> loads() {
    return harms.stream().map(harm -> harm.load).toList();
  }

  String id() {
    return harms.get(0).load.commit().after().id()
        + " "
        + first.kind().key()
        + first.leaves().stream().map(leaf -> " " + leaf.id()).collect(joining());
  }

  boolean goesOnIn(Signal signal) {
    return pause <= (harms.size() > 1 ? LONGEST_PAUSE : 0)
        && first.goesOnIn(signal)
        && (first.rows() > 0 || first.kind() == Kind.TOO_FEW_ROWS)
        && !first.kind().isLoss();
  }

  void add(Load load, Signal signal) {
    harms.add(new Harm(load, signal));
    rows += signal.rows();
    pause = 0;
  }

  void passed(Load load) {
    pause += load.brings() && !load.equals(harms.get(harms.size() - 1).load) ? 1 : 0;
  }

  /** Notes what the commit takes back, and says whether that is much of what it does. */
  boolean isMendedBy(Load load) {
    Sample sample = first.kind().isLoss() ? load.change().added() : load.change().removed();
    boolean explains = false;
    for (Harm harm : sample.size() == 0 ? List.<Harm>of() : harms) {
      long[] back = Arrays.stream(sample.hashes()).filter(harm.hashes::contains).toArray();
      if (harm.mendedBy == null && back.length > 0) {
        Arrays.stream(back).forEach(harm.mended::add);
        List<Long> visible = harm.hashes.stream().filter(hash -> hash <= sample.reach()).toList();
        if (visible.size() >= Math.min(5, harm.hashes.size())
            && (double) visible.stream().filter(harm.mended::contains).count()
                >= MOST * unusualShare() * visible.size()) {
          harm.mendedBy = load.commit().after();
        }
        explains |=
            first.alert()
                && back.length * 5L >= sample.size()
                && (harm.mendedBy != null
                    || (first.kind().isLoss() && back.length * 5L >= visible.size() * 2L));
      }
    }
    return explains;
  }

  /** Of a loss, the part that the table would have lost anyway need not come back. */
  private double unusualShare() {
    Signal.Figure usual = first.figure();
    return usual == null || !first.kind().isLoss()
        ? 1
        : Math.max(0.4, 1 - usual.high() / (double) first.rows());
  }

  Finding toFinding(History history, List<Load> all, boolean expected) {
    Optional<Snapshot> repair =
        harms.stream().allMatch(harm -> repairOf(harm, history, all).isPresent())
            ? harms.stream()
                .flatMap(harm -> repairOf(harm, history, all).stream())
                .max(Comparator.comparingInt(snapshot -> history.indexOf(snapshot.id())))
            : Optional.empty();
    BranchCommit commit = harms.get(0).load.commit();
    return new Finding(
        commit,
        first.alert(),
        first.kind(),
        first.headline(),
        first.evidence(),
        first.leaves().stream().map(Leaf::name).toList(),
        first.slice(),
        rows,
        first.where(),
        harms.size() > 1 ? harms.get(harms.size() - 1).load.commit().after() : null,
        repair.isPresent()
            ? Finding.State.REPAIRED
            : expected ? Finding.State.EXPECTED : Finding.State.OPEN,
        repair.orElse(null),
        chart(all),
        afterTheLoad,
        id());
  }

  private static Optional<Snapshot> repairOf(Harm harm, History history, List<Load> all) {
    SnapshotId id = harm.load.commit().after().id();
    if (!history.isUndone(id)) {
      // A repair that was itself undone has brought the harm back.
      return Optional.ofNullable(harm.mendedBy)
          .filter(
              mender ->
                  !history.isUndone(mender.id())
                      && !(mender.rollback() != null
                          && history.lineage(all.get(all.size() - 1).commit().after().id()).stream()
                              .anyMatch(kept -> kept.id().equals(id))));
    }
    return all.stream()
        .skip(harm.load.index() + 1L)
        .map(load -> load.commit().after())
        .filter(
            later ->
                later.rollback() != null
                    ? history.lineage(later.id()).stream().noneMatch(kept -> kept.id().equals(id))
                    : later
                            .write()
                            .map(WriteMark::reverts)
                            .filter(number -> number == id.number())
                            .isPresent()
                        || later.equals(harm.mendedBy))
        .reduce((earlier, later) -> history.isUndone(earlier.id()) ? later : earlier);
  }

  private Finding.@Nullable Chart chart(List<Load> all) {
    Signal.Figure figure = first.figure();
    if (figure == null) {
      return null;
    }
    Map<Snapshot, Double> values = new LinkedHashMap<>();
    int at = harms.get(0).load.index();
    for (Load load :
        all.subList(Math.max(0, at - Baseline.MOST), Math.min(all.size(), at + Baseline.MOST))) {
      double value =
          load.commit().before() == null || load.commit().isRepair()
              ? Double.NaN
              : figure.of().applyAsDouble(load);
      if (Double.isFinite(value)) {
        values.put(load.commit().after(), value);
      }
    }
    return new Finding.Chart(figure.label(), values, figure.low(), figure.high());
  }
}
