package dev.varve.app.settings;

import dev.varve.views.common.PaneSize;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The window as it was left.
 *
 * @param open the addresses of its tables; likewise {@code current}, which is empty if there is
 *     none
 * @param panes those that the user resized or folded, by name
 * @param columnWidths those that the user set, by address and field id, the latest table last
 */
public record Workspace(
    Workspace.@Nullable Frame frame,
    List<String> open,
    String current,
    Map<String, PaneSize> panes,
    Map<String, Map<Integer, Double>> columnWidths) {
  private static final int MOST_TABLES_WITH_WIDTHS = 100;

  /** Its place when it is not maximized. */
  public record Frame(double x, double y, double width, double height, boolean maximized) {}

  /** This one, with the widths that another running copy has saved for other tables. */
  Workspace after(Workspace earlier) {
    Map<String, Map<Integer, Double>> widths = new LinkedHashMap<>(earlier.columnWidths);
    widths.keySet().removeAll(columnWidths.keySet());
    widths.putAll(columnWidths);
    widths.values().removeIf(Map::isEmpty);
    widths
        .keySet()
        .removeAll(
            Set.copyOf(
                widths.keySet().stream()
                    .limit(Math.max(0, widths.size() - MOST_TABLES_WITH_WIDTHS))
                    .toList()));
    return new Workspace(frame, open, current, panes, widths);
  }
}
