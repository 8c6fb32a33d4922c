package dev.varve.model.format.iceberg.metadata;

import dev.varve.model.api.table.Snapshot.RollbackMark;
import dev.varve.model.api.table.SnapshotId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * What a rollback leaves in its snapshot's summary. The keys are a stored format; see
 * docs/stored-formats.md before changing one.
 *
 * @param snapshot the snapshot that it was written on, so that a copied summary marks nothing
 * @param previousSchema the schema that was current, as JSON, where it was not the previous head's
 * @param removedProperties a JSON object of those that it removed or changed, as they were
 * @param addedProperties a JSON array of keys
 */
public record IcebergMark(
    long snapshot,
    long target,
    long previousHead,
    @Nullable String reason,
    @Nullable String previousSchema,
    int previousSpecId,
    int previousSortOrderId,
    String removedProperties,
    String addedProperties) {
  private static final String PREFIX = "varve.rollback.";
  private static final String FORMAT_VERSION = "1";

  public static Optional<IcebergMark> read(Snapshot marked) {
    Map<String, String> summary = marked.summary();
    if (summary == null || !FORMAT_VERSION.equals(summary.get(PREFIX + "version"))) {
      return Optional.empty();
    }
    try {
      return Optional.of(
              new IcebergMark(
                  Long.parseLong(summary.get(PREFIX + "snapshot")),
                  Long.parseLong(summary.get(PREFIX + "target")),
                  Long.parseLong(summary.get(PREFIX + "previous-head")),
                  summary.get(PREFIX + "reason"),
                  summary.get(PREFIX + "previous-schema"),
                  Integer.parseInt(summary.get(PREFIX + "previous-spec-id")),
                  Integer.parseInt(summary.get(PREFIX + "previous-sort-order-id")),
                  summary.getOrDefault(PREFIX + "removed-properties", "{}"),
                  summary.getOrDefault(PREFIX + "added-properties", "[]")))
          .filter(mark -> mark.snapshot() == marked.snapshotId());
    } catch (NumberFormatException damaged) {
      return Optional.empty();
    }
  }

  public Map<String, String> toSummary() {
    Map<String, String> summary = new LinkedHashMap<>();
    summary.put(PREFIX + "version", FORMAT_VERSION);
    summary.put(PREFIX + "snapshot", Long.toString(snapshot));
    summary.put(PREFIX + "target", Long.toString(target));
    summary.put(PREFIX + "previous-head", Long.toString(previousHead));
    summary.put(PREFIX + "previous-spec-id", Integer.toString(previousSpecId));
    summary.put(PREFIX + "previous-sort-order-id", Integer.toString(previousSortOrderId));
    if (!removedProperties.equals("{}")) {
      summary.put(PREFIX + "removed-properties", removedProperties);
    }
    if (!addedProperties.equals("[]")) {
      summary.put(PREFIX + "added-properties", addedProperties);
    }
    if (previousSchema != null) {
      summary.put(PREFIX + "previous-schema", previousSchema);
    }
    if (reason != null) {
      summary.put(PREFIX + "reason", reason);
    }
    return summary;
  }

  /** The properties as they were before the rollback. */
  public Map<String, String> takenBack(Map<String, String> now) {
    Map<String, String> properties = new TreeMap<>(now);
    JsonUtil.parse(addedProperties, node -> node).forEach(key -> properties.remove(key.asText()));
    JsonUtil.parse(removedProperties, node -> node)
        .properties()
        .forEach(entry -> properties.put(entry.getKey(), entry.getValue().asText()));
    return properties;
  }

  RollbackMark common() {
    return new RollbackMark(SnapshotId.of(target), SnapshotId.of(previousHead), reason);
  }
}
