package dev.varve.model.ops.find;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.Query;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The rows that a figure is taken from: all, or those that pass a filter. */
record MeasuredRows(@Nullable Filter filter, ZoneId zone) {
  /** The readings of steps that share a schema, or gaps if that lacks a column of the filter. */
  Map<SnapshotId, Reading> read(
      List<Step> steps, BiFunction<Schema, List<Step>, Map<SnapshotId, Reading>> reader) {
    Map<SnapshotId, Reading> readings = new HashMap<>();
    Step.bySchema(steps)
        .forEach(
            (schema, alike) -> {
              List<String> missing = filter == null ? List.of() : filter.missingFrom(schema);
              readings.putAll(
                  missing.isEmpty()
                      ? reader.apply(schema, alike)
                      : gaps(alike, String.join(", ", missing)));
            });
    return readings;
  }

  static Map<SnapshotId, Reading> gaps(List<Step> steps, String columns) {
    Map<SnapshotId, Reading> readings = new HashMap<>();
    steps.forEach(step -> readings.put(step.id(), Reading.missing("no column " + columns)));
    return readings;
  }

  /** For these columns, with the filter in this schema's names. */
  Query query(Schema schema, List<Field> columns) {
    return new Query(columns, filter == null ? null : filter.under(schema), List.of(), zone);
  }

  /** A figure for each split. Those that the filter rules out are not read, and have none. */
  <V> List<V> bySplit(
      Schema schema,
      List<FileSplit> splits,
      V none,
      SplitTotals.Reader<V> reader,
      Progress progress) {
    List<FileSplit> candidates =
        filter == null
            ? splits
            : filter.under(schema).condition(schema, zone, progress).prune(splits);
    IdentityHashMap<FileSplit, V> figures = new IdentityHashMap<>();
    if (!candidates.isEmpty()) {
      Iterator<V> read = reader.read(candidates).iterator();
      candidates.forEach(split -> figures.put(split, read.next()));
    }
    return splits.stream().map(split -> figures.getOrDefault(split, none)).toList();
  }
}
