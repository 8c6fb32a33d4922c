package dev.varve.model.query.sql;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Infinity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps SQL's infinite dates and times out of tables. No format has them, and each is stored as a
 * far year, which is right only where it was read as that very value.
 */
final class Infinities {
  private Infinities() {}

  /**
   * @param read the tables that the rows were made from
   * @return a warning for each column that gets one which those hold
   */
  static List<String> check(Relation rows, List<? extends Relation> read, Progress progress) {
    Map<String, Set<Object>> given = new LinkedHashMap<>();
    find(
        rows,
        progress,
        (column, value) ->
            given.computeIfAbsent(column.name(), name -> new HashSet<>()).add(value));
    Set<Object> stored = new HashSet<>();
    if (!given.isEmpty()) {
      read.forEach(table -> find(table, progress, (column, value) -> stored.add(value)));
    }
    List<String> warnings = new ArrayList<>();
    given.forEach(
        (column, values) -> {
          if (!stored.containsAll(values)) {
            throw new VarveException(
                column + " is given infinity or -infinity, which a table cannot hold.",
                "Write NULL, or a real date in its place.");
          }
          warnings.add(
              column
                  + " is given infinity or -infinity, as the query's tables hold it. Other engines"
                  + " read it as the furthest date there is.");
        });
    return warnings;
  }

  private static void find(Relation rows, Progress progress, BiConsumer<Field, Object> found) {
    List<Field> columns =
        rows.schema().columns().stream()
            .filter(
                column ->
                    column
                        .type()
                        .withInner()
                        .anyMatch(
                            type ->
                                type.is(DataType.Kind.DATE) || type instanceof DataType.Timestamp))
            .toList();
    if (!columns.isEmpty()) {
      Scans.open(rows.splits(), columns, 0, progress)
          .drain(
              row -> {
                for (int i = 0; i < columns.size(); i++) {
                  findIn(columns.get(i), row.get(i), found);
                }
              });
    }
  }

  private static void findIn(
      Field column, @Nullable Object value, BiConsumer<Field, Object> found) {
    if (value instanceof List<?> items) {
      items.forEach(item -> findIn(column, item, found));
    } else if (value != null && Infinity.inSql(value).isPresent()) {
      found.accept(column, value);
    }
  }
}
