package dev.varve.model.ops.trend;

import dev.varve.model.Limits;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.net.RemoteException;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the figures and the gaps of a trend, and holds it to its limit on groups. */
final class Figures {
  record Figure(Cell group, Cell value) {}

  private final @Nullable Field by;
  private final Map<SnapshotId, List<Figure>> found = new HashMap<>();
  private final Map<SnapshotId, String> gaps = new HashMap<>();
  private final Set<Optional<String>> groups = new HashSet<>();

  Figures(@Nullable Field by) {
    this.by = by;
  }

  void add(Snapshot snapshot, List<Figure> figures) {
    figures.forEach(figure -> countGroup(figure.group()));
    found.put(snapshot.id(), figures);
  }

  void countGroup(Cell group) {
    groups.add(
        Optional.ofNullable(group.value()).map(value -> ValueText.plain(group.type(), value)));
    requireFewGroups();
  }

  void gap(Snapshot snapshot, VarveException failure) {
    rethrowIfFatal(failure);
    gaps.put(snapshot.id(), failure.problem());
  }

  /** Lets through the failures that say nothing about one snapshot. */
  void rethrowIfFatal(VarveException failure) {
    RemoteException.rethrowIfBehind(failure);
    requireFewGroups();
  }

  Trend toTrend(History history) {
    List<Figure> all =
        history.snapshots().stream().flatMap(snapshot -> of(snapshot).stream()).toList();
    DataType groupType =
        Cell.commonType(all.stream().map(Figure::group).toList())
            .orElse(by == null ? DataType.Simple.STRING : by.type());
    DataType valueType =
        Cell.commonType(all.stream().map(Figure::value).toList()).orElse(DataType.Simple.LONG);
    List<Trend.Point> points = new ArrayList<>();
    List<Trend.Gap> missing = new ArrayList<>();
    for (Snapshot snapshot : history.snapshots()) {
      for (Figure figure : of(snapshot)) {
        points.add(
            new Trend.Point(snapshot, figure.group().as(groupType), figure.value().as(valueType)));
      }
      String reason = gaps.get(snapshot.id());
      if (reason != null) {
        missing.add(new Trend.Gap(snapshot, reason));
      }
    }
    return new Trend(
        by == null ? null : Field.of(by.id(), by.name(), groupType),
        valueType,
        List.copyOf(points),
        List.copyOf(missing));
  }

  private List<Figure> of(Snapshot snapshot) {
    return found.getOrDefault(snapshot.id(), List.of());
  }

  private void requireFewGroups() {
    if (by != null && groups.size() > Limits.TREND_GROUPS) {
      throw new VarveException(
          by.name()
              + " has more than "
              + Words.number(Limits.TREND_GROUPS)
              + " values, which is Varve's limit for the groups of a trend.",
          "Split by a column with fewer values, or keep some of them with a filter.");
    }
  }
}
