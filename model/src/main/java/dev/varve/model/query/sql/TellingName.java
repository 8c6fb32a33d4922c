package dev.varve.model.query.sql;

import dev.varve.model.api.table.Access;
import dev.varve.model.api.table.TableInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A name that tells a table from others of its name. */
final class TellingName {
  private TellingName() {}

  /**
   * "prod.sales.orders" by its connection, or "live_sales.orders" by the nearest folder that
   * differs. A folder takes no dot, so that it never passes for a connection of its name.
   */
  static Optional<String> of(TableInfo table, List<TableInfo> namesakes) {
    Access.Via via = table.access().via();
    if (via != null && via.table() != null && table.path().equals(table.folder())) {
      return Optional.of(via.connection() + "." + table.name());
    }
    List<String> own = origin(table);
    List<List<String>> others = namesakes.stream().map(TellingName::origin).toList();
    return Stream.concat(
            IntStream.range(0, own.size())
                .mapToObj(level -> telling(own, others, level, level + 1)),
            IntStream.range(0, own.size()).mapToObj(level -> telling(own, others, 0, level + 1)))
        .flatMap(Optional::stream)
        .findFirst()
        .map(lead -> lead + "_" + table.name());
  }

  private static Optional<String> telling(
      List<String> own, List<List<String>> others, int from, int to) {
    return Optional.of(levels(own, from, to))
        .filter(lead -> !lead.isEmpty())
        .filter(
            lead ->
                others.stream().noneMatch(other -> levels(other, from, to).equalsIgnoreCase(lead)));
  }

  private static String levels(List<String> origin, int from, int to) {
    return origin.stream()
        .limit(to)
        .skip(from)
        .filter(level -> !level.isEmpty())
        .reduce((inner, outer) -> outer + "_" + inner)
        .orElse("");
  }

  /** The file that it was opened at, if any, and then the folders around it, nearest first. */
  private static List<String> origin(TableInfo table) {
    List<String> levels = new ArrayList<>(List.of(table.folder().toString().split("[/\\\\]", -1)));
    levels.set(
        levels.size() - 1,
        table.path().equals(table.folder())
            ? ""
            : String.valueOf(table.path().getFileName()).replaceFirst("\\..*", ""));
    Collections.reverse(levels);
    return levels.stream().map(level -> level.replaceAll("[^\\p{L}\\p{N}]+", "_")).toList();
  }
}
