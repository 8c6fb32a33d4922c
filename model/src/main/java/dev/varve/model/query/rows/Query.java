package dev.varve.model.query.rows;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Times;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which columns and rows of a relation are wanted, and in which order. Ties keep the stored order.
 *
 * @param zone the zone of times in the filter that name none
 */
public record Query(List<Field> columns, @Nullable Filter filter, List<SortKey> sort, ZoneId zone) {
  public static Query all(Schema schema) {
    return new Query(schema.columns(), null, List.of(), Times.UTC);
  }

  public Query select(List<Field> otherColumns) {
    return new Query(otherColumns, filter, sort, zone);
  }

  public Query where(@Nullable Filter otherFilter) {
    return new Query(columns, otherFilter, sort, zone);
  }

  public Query orderBy(List<SortKey> otherSort) {
    return new Query(columns, filter, otherSort, zone);
  }

  /** Whether it is answered by reading the splits as they are. */
  public boolean isPlainScan() {
    return filter == null && sort.isEmpty();
  }

  public Set<Integer> neededIds() {
    Set<Integer> needed = new HashSet<>(filter == null ? Set.of() : filter.columnIds());
    columns.forEach(column -> needed.add(column.id()));
    sort.forEach(key -> needed.add(key.fieldId()));
    return needed;
  }

  /** Each key with a comma after it, for the tie-breaker to follow. */
  String orderBy(Map<Integer, String> quotedNames) {
    return sort.stream()
        .map(
            key ->
                quotedNames.get(key.fieldId())
                    + (key.descending() ? " DESC" : "")
                    + " NULLS LAST, ")
        .collect(joining());
  }
}
