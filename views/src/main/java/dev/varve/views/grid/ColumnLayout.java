package dev.varve.views.grid;

import dev.varve.model.table.DataType;
import dev.varve.model.table.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Widths and hiding, kept by field id so that they last through renames and time travel. */
public final class ColumnLayout {
  private static final double NARROWEST = 48;
  private static final double WIDEST = 2000;

  private final Map<Integer, Double> widths = new HashMap<>();
  private final Set<Integer> hidden = new HashSet<>();
  private final Runnable changed;

  ColumnLayout(Runnable changed) {
    this.changed = changed;
  }

  public double width(Field column) {
    return widths.computeIfAbsent(
        column.id(),
        id -> Math.max(widthFor(column.type()), Math.min(320, 44 + 8.5 * column.name().length())));
  }

  public void resize(Field column, double width) {
    widths.put(column.id(), Math.rint(Math.max(NARROWEST, Math.min(WIDEST, width))));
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

  private static double widthFor(DataType type) {
    if (type instanceof DataType.Timestamp time) {
      return time.zoned() ? 250 : 216;
    }
    if (type instanceof DataType.Simple simple) {
      return switch (simple.kind()) {
        case BOOLEAN, INT, DATE, UNKNOWN -> 112;
        case LONG, FLOAT, DOUBLE, TIME -> 136;
        case STRING, BINARY -> 168;
        case UUID, VARIANT -> 310;
      };
    }
    return type instanceof DataType.Struct ? 240 : 150;
  }
}
