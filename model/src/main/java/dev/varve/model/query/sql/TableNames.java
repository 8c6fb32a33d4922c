package dev.varve.model.query.sql;

import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.api.Table;
import dev.varve.model.api.table.TableInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that open tables go by in SQL. */
public final class TableNames {
  /**
   * @param own the name that it may share with others
   * @param numbered with a number if it does
   * @param shown the one to offer, which says which of them it is
   */
  private record Entry(String own, String numbered, String shown, Table table) {}

  private final List<Entry> entries;

  private TableNames(List<Entry> entries) {
    this.entries = entries;
  }

  /** Names that the user gave. */
  public static TableNames given(Map<String, Table> tables) {
    return new TableNames(
        tables.entrySet().stream()
            .map(
                named ->
                    new Entry(named.getKey(), named.getKey(), named.getKey(), named.getValue()))
            .toList());
  }

  /** Their own names. Those that share one also get names that tell them apart. Does no I/O. */
  public static TableNames of(List<Table> tables) {
    Map<String, Table> numbered = numbered(tables);
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    numbered.keySet().forEach(name -> taken.addAll(List.of(name, brief(name))));
    tables.forEach(table -> taken.addAll(List.of(table.info().name(), brief(table.info().name()))));
    List<Entry> entries = new ArrayList<>();
    numbered.forEach(
        (name, table) -> {
          TableInfo info = table.info();
          List<TableInfo> namesakes =
              numbered.entrySet().stream()
                  .filter(other -> !other.getKey().equals(name))
                  .map(other -> other.getValue().info())
                  .filter(other -> other.name().equalsIgnoreCase(info.name()))
                  .toList();
          String shown =
              namesakes.isEmpty()
                  ? name
                  : TellingName.of(info, namesakes).filter(taken::add).orElse(name);
          entries.add(new Entry(info.name(), name, shown, table));
        });
    return new TableNames(entries);
  }

  /** In order, by the names to offer. */
  public Map<String, Table> shown() {
    Map<String, Table> shown = new LinkedHashMap<>();
    entries.forEach(entry -> shown.put(entry.shown(), entry.table()));
    return shown;
  }

  /** The name to write for a table: its own, unless it is among these. */
  public String nameOf(Table table) {
    return entries.stream()
        .filter(entry -> entry.table().info().address().equals(table.info().address()))
        .map(Entry::shown)
        .findFirst()
        .orElse(table.info().name());
  }

  /** All that a name can mean, as a whole name or else without its first part. */
  Map<String, Table> meantBy(String wanted) {
    return Stream.<Predicate<Entry>>of(
            entry -> entry.numbered().equals(wanted),
            entry ->
                entry.numbered().equalsIgnoreCase(wanted) || entry.shown().equalsIgnoreCase(wanted),
            entry ->
                Stream.of(entry.own(), brief(entry.own()), brief(entry.numbered()))
                    .anyMatch(wanted::equalsIgnoreCase))
        .map(matches -> new TableNames(entries.stream().filter(matches).toList()).shown())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(Map.of());
  }

  static Map<String, Table> numbered(List<Table> tables) {
    Map<String, Long> bearers =
        tables.stream()
            .collect(groupingBy(table -> folded(table.info().name()), Collectors.counting()));
    Set<String> taken = new HashSet<>(bearers.keySet());
    Map<String, Table> named = new LinkedHashMap<>();
    for (Table table : tables) {
      String name = table.info().name();
      if (bearers.getOrDefault(folded(name), 0L) > 1) {
        for (int n = 1; !taken.add(folded(name)); n++) {
          name = table.info().name() + "_" + n;
        }
      }
      named.put(name, table);
    }
    return named;
  }

  static String brief(String name) {
    return name.substring(name.indexOf('.') + 1);
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
