package dev.varve.views.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Operation;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Rewind;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Selectors;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.views.common.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table's history laid out as stops on lanes. Immutable, and built off the window's thread. */
public final class Timeline {
  /** From the state that a rollback restored to where that happened. */
  record Arc(Stop from, Stop to) {}

  private static final int MOST_LANES = 4;

  /** The room that a "Latest" stop gets on a true-time axis, as a share of the whole. */
  private static final double LATEST_SHARE = 0.03;

  private final Table table;
  private final List<Stop> stops = new ArrayList<>();
  private final List<String> lanes = new ArrayList<>();
  private final Map<Selector, Stop> bySelector = new HashMap<>();
  private final BitSet schemaChanges = new BitSet();
  private final double[] trueTimePositions;

  public Timeline(Table table) {
    this.table = table;
    History history = table.history();
    lanes.add(Ref.MAIN);
    for (Snapshot snapshot : history.snapshots()) {
      schemaChanges.set(stops.size(), history.changesSchema(snapshot));
      add(snapshot.branch(), Selector.of(snapshot.id()), snapshot);
      history.refsAt(snapshot.id()).stream()
          .filter(ref -> ref.isBranch() && !ref.name().equals(Ref.MAIN))
          .forEach(ref -> addLatestIfNewer(ref.name()));
    }
    history.branches().stream()
        .filter(branch -> !branch.equals(Ref.MAIN) && history.head(branch).isEmpty())
        .forEach(this::addLatestIfNewer);
    addLatestIfNewer(Ref.MAIN);
    this.trueTimePositions = trueTimePositions();
  }

  public Table table() {
    return table;
  }

  public History history() {
    return table.history();
  }

  public List<Stop> stops() {
    return Collections.unmodifiableList(stops);
  }

  public List<String> lanes() {
    return Collections.unmodifiableList(lanes);
  }

  public Optional<Stop> stopOf(@Nullable SnapshotId id) {
    return id == null ? Optional.empty() : Optional.ofNullable(bySelector.get(Selector.of(id)));
  }

  /** As {@link Selectors#find}, but a time that is not read yet is not said to be missing. */
  public Optional<Snapshot> find(Selector selector) {
    if (table.isPartial() && selector instanceof Selector.AsOf) {
      throw new VarveException(Texts.of("timeline.partial"), Texts.of("timeline.partialRemedy"));
    }
    return Selectors.find(history(), selector);
  }

  /** The stop that shows what a plain read of the branch gives. */
  public Stop latest(String branch) {
    Stop afterHead = bySelector.get(new Selector.Head(branch));
    return afterHead != null
        ? afterHead
        : history()
            .head(branch)
            .flatMap(head -> stopOf(head.id()))
            .orElseGet(() -> latest(Ref.MAIN));
  }

  /** The stop that came before this one on its branch. */
  public Optional<Stop> before(Stop stop) {
    Snapshot snapshot = stop.snapshot();
    return snapshot == null
        ? Optional.empty()
        : stopOf(stop.isLatest() ? snapshot.id() : snapshot.predecessor());
  }

  /** The stop here that shows the same rows as a stop of an earlier timeline did. */
  public Optional<Stop> counterpart(Stop earlier) {
    Function<Stop, Optional<SnapshotId>> id =
        stop -> Optional.ofNullable(stop.snapshot()).map(Snapshot::id);
    return Optional.ofNullable(bySelector.get(earlier.selector()))
        .filter(stop -> id.apply(stop).equals(id.apply(earlier)))
        .or(() -> id.apply(earlier).flatMap(this::stopOf));
  }

  public boolean changesSchema(Stop stop) {
    return schemaChanges.get(stop.index());
  }

  public boolean changesOnlySchema(Stop stop) {
    return changesSchema(stop) && stop.operation() == Operation.OTHER;
  }

  List<Arc> arcs() {
    List<Arc> arcs = new ArrayList<>();
    for (Rewind rewind : history().rewinds()) {
      Optional<Stop> end = stopOf(requireNonNullElse(rewind.written(), rewind.previousHead()));
      stopOf(rewind.target()).ifPresent(from -> end.ifPresent(to -> arcs.add(new Arc(from, to))));
    }
    return arcs;
  }

  /** From the stop that each lane forks from to the lane's first. */
  List<Arc> forks() {
    Map<Integer, Stop> firsts = new TreeMap<>();
    stops.forEach(stop -> firsts.putIfAbsent(stop.lane(), stop));
    return firsts.values().stream()
        .flatMap(
            first ->
                before(first)
                    .filter(fork -> fork.lane() != first.lane())
                    .map(fork -> new Arc(fork, first))
                    .stream())
        .toList();
  }

  public boolean isUndone(Stop stop) {
    return stop.commit().filter(commit -> history().isUndone(commit.id())).isPresent();
  }

  /** From 0 to 1, and never less than that of the stop before. */
  public double position(int index, boolean trueTime) {
    if (stops.size() == 1) {
      return 0.5;
    }
    return trueTime ? trueTimePositions[index] : index / (stops.size() - 1.0);
  }

  private void addLatestIfNewer(String branch) {
    Snapshot head = history().head(branch).orElse(null);
    if (head == null || !head.schema().equals(table.currentSchema(branch))) {
      schemaChanges.set(stops.size(), head != null);
      add(branch, new Selector.Head(branch), head);
    }
  }

  private void add(@Nullable String branch, Selector selector, @Nullable Snapshot snapshot) {
    String name = branch == null ? Texts.of("timeline.noBranch") : branch;
    if (!lanes.contains(name) && lanes.size() < MOST_LANES) {
      lanes.add(name);
    } else if (!lanes.contains(name)) {
      lanes.set(MOST_LANES - 1, Texts.of("timeline.otherBranches"));
    }
    Stop stop =
        new Stop(
            stops.size(),
            lanes.contains(name) ? lanes.indexOf(name) : MOST_LANES - 1,
            selector,
            snapshot);
    stops.add(stop);
    bySelector.put(selector, stop);
  }

  /** A commit with a clock that is behind stays in its place in the order, just after the last. */
  private double[] trueTimePositions() {
    LongSummaryStatistics millis =
        history().snapshots().stream()
            .mapToLong(snapshot -> snapshot.time().toEpochMilli())
            .summaryStatistics();
    double latestGap =
        millis.getCount() == 0 ? 0 : LATEST_SHARE * (double) (millis.getMax() - millis.getMin());
    double[] positions = new double[stops.size()];
    for (int i = 1; i < positions.length; i++) {
      Stop stop = stops.get(i);
      double wanted =
          stop.commit()
              .map(commit -> (double) (commit.time().toEpochMilli() - millis.getMin()))
              .orElse(i == positions.length - 1 ? positions[i - 1] + latestGap : 0);
      positions[i] = Math.max(positions[i - 1] + 1, wanted);
    }
    double last = Math.max(1, positions[positions.length - 1]);
    return Arrays.stream(positions).map(position -> position / last).toArray();
  }
}
