package dev.varve.views.grid;

import dev.varve.model.types.Field;
import java.util.Arrays;
import java.util.List;

/** Where the columns lie across a viewport, counted from the right of its row numbers. */
final class ColumnPlaces {
  /** Frozen columns scroll like the others where they would leave them no room. */
  private static final double MOST_FROZEN_SHARE = 0.7;

  private final double[] edges;
  private final double room;
  private final double scrolled;
  private final int frozen;

  ColumnPlaces(List<Field> columns, ColumnLayout layout, double room, double scrolled) {
    this.edges = new double[columns.size() + 1];
    int held = 0;
    for (int i = 0; i < columns.size(); i++) {
      edges[i + 1] = edges[i] + layout.width(columns.get(i));
      if (held == i
          && layout.isFrozen(columns.get(i))
          && edges[i + 1] <= room * MOST_FROZEN_SHARE) {
        held++;
      }
    }
    this.frozen = held;
    this.room = room;
    this.scrolled = Math.rint(Math.max(0, Math.min(scrolled, edges[columns.size()] - room)));
  }

  int frozen() {
    return frozen;
  }

  double frozenWidth() {
    return edges[frozen];
  }

  double scrolled() {
    return scrolled;
  }

  double overflow() {
    return Math.max(0, edges[edges.length - 1] - room);
  }

  double left(int column) {
    return edges[column] - (column < frozen ? 0 : scrolled);
  }

  double width(int column) {
    return edges[column + 1] - edges[column];
  }

  double right() {
    return edges[edges.length - 1] - scrolled;
  }

  /** The nearest, or -1 left of all. */
  int at(double x) {
    if (x < 0) {
      return -1;
    }
    int found = Arrays.binarySearch(edges, x < frozenWidth() ? x : x + scrolled);
    return Math.min(edges.length - 2, found >= 0 ? found : -found - 2);
  }

  /** How far to have scrolled for the whole column to show. */
  double revealing(int column) {
    return column < frozen
        ? scrolled
        : Math.min(edges[column] - frozenWidth(), Math.max(scrolled, edges[column + 1] - room));
  }
}
