package dev.varve.views.grid;

import dev.varve.model.types.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Widths and hiding, kept by field id so that they last through renames and time travel. */
public final class ColumnLayout {
  private static final double NARROWEST = 48;
  private static final double WIDEST = 2000;
  private static final double WIDEST_UNASKED = 380;
  private static final double DIGIT = 8.4;

  private final Map<Integer, Double> widths = new HashMap<>();
  private final Set<Integer> hidden = new HashSet<>();
  private final Runnable changed;
  private Map<Integer, Double> resized = new HashMap<>();

  ColumnLayout(Runnable changed) {
    this.changed = changed;
  }

  /** Starts from these widths, and notes there each that the user sets. */
  public void keepIn(Map<Integer, Double> remembered) {
    resized = remembered;
    remembered.forEach((id, width) -> widths.put(id, bounded(width)));
  }

  public double width(Field column) {
    return widths.computeIfAbsent(
        column.id(),
        id ->
            Math.min(
                WIDEST_UNASKED, Math.max(124, Math.ceil(44 + DIGIT * column.name().length()))));
  }

  /** Widens a column for a value that it would cut off, unless the user has chosen its width. */
  boolean makeRoom(Field column, int letters) {
    double needed = Math.min(WIDEST_UNASKED, Math.ceil(22 + DIGIT * letters));
    boolean grows = needed > width(column) && !resized.containsKey(column.id());
    if (grows) {
      widths.put(column.id(), needed);
    }
    return grows;
  }

  public void resize(Field column, double width) {
    resized.put(column.id(), bounded(width));
    widths.put(column.id(), bounded(width));
    changed.run();
  }

  public boolean isHidden(Field column) {
    return hidden.contains(column.id());
  }

  public void setHidden(Field column, boolean hide) {
    if (hide ? hidden.add(column.id()) : hidden.remove(column.id())) {
      changed.run();
    }
  }

  private static double bounded(double width) {
    return Math.rint(Math.max(NARROWEST, Math.min(WIDEST, width)));
  }
}
