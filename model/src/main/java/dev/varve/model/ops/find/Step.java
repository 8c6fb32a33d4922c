package dev.varve.model.ops.find;

import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.types.Schema;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as the splits that it has beyond another's.
 *
 * @param base an earlier step with the same schema, or null if these are all its splits
 */
public record Step(
    SnapshotId id, Schema schema, @Nullable SnapshotId base, List<FileSplit> splits) {
  /**
   * Each group keeps its order. Most snapshots share their schema's object, which is long to hash.
   */
  static Map<Schema, List<Step>> bySchema(List<Step> steps) {
    Map<Schema, List<Step>> groups = new LinkedHashMap<>();
    IdentityHashMap<Schema, List<Step>> byObject = new IdentityHashMap<>();
    for (Step step : steps) {
      byObject
          .computeIfAbsent(
              step.schema, schema -> groups.computeIfAbsent(schema, unused -> new ArrayList<>()))
          .add(step);
    }
    return groups;
  }
}
