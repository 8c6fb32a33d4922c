package dev.varve.model.format.iceberg.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Dates a commit by a clock of our choosing. The library's builder knows only the system clock, and
 * fails if the table's last commit is more than a minute ahead of it.
 */
public final class MetadataTimes {
  public static final Duration TOLERATED_SKEW = Duration.ofMinutes(1);

  private static final String SNAPSHOT_LOG = "snapshot-log";
  private static final String METADATA_LOG = "metadata-log";
  private static final String UPDATED = "last-updated-ms";
  private static final String TIMESTAMP = "timestamp-ms";
  private static final String SNAPSHOT_ID = "snapshot-id";

  private MetadataTimes() {}

  /** The metadata without the times that the builder checks. */
  public static TableMetadata without(TableMetadata metadata) {
    ObjectNode json = json(metadata).put(UPDATED, 0L);
    json.remove(List.of(SNAPSHOT_LOG, METADATA_LOG));
    return TableMetadataParser.fromJson(json);
  }

  /**
   * The updated metadata with the logs of its base carried on, and all that is new dated {@code
   * time}.
   *
   * @param baseFile the recorded location of the base's metadata file
   */
  public static ObjectNode stamp(
      TableMetadata updated, TableMetadata base, String baseFile, long time) {
    ObjectNode json = json(updated).put(UPDATED, time);
    for (JsonNode snapshot : json.path("snapshots")) {
      if (base.snapshot(snapshot.path(SNAPSHOT_ID).asLong()) == null) {
        ((ObjectNode) snapshot).put(TIMESTAMP, time);
      }
    }
    ArrayNode heads = json.putArray(SNAPSHOT_LOG);
    base.snapshotLog()
        .forEach(
            entry ->
                heads
                    .addObject()
                    .put(TIMESTAMP, entry.timestampMillis())
                    .put(SNAPSHOT_ID, entry.snapshotId()));
    Snapshot head = updated.currentSnapshot();
    if (head != null && base.snapshot(head.snapshotId()) == null) {
      // Without a log a time is looked up by the parents, and one entry would hide them all.
      if (heads.isEmpty() && base.currentSnapshot() != null) {
        SnapshotUtil.ancestorsOf(base.currentSnapshot().snapshotId(), base::snapshot)
            .forEach(
                past ->
                    heads
                        .insertObject(0)
                        .put(TIMESTAMP, past.timestampMillis())
                        .put(SNAPSHOT_ID, past.snapshotId()));
      }
      heads.addObject().put(TIMESTAMP, time).put(SNAPSHOT_ID, head.snapshotId());
    }

    ArrayNode files = json.putArray(METADATA_LOG);
    int room =
        Math.max(
                1,
                base.propertyAsInt(
                    TableProperties.METADATA_PREVIOUS_VERSIONS_MAX,
                    TableProperties.METADATA_PREVIOUS_VERSIONS_MAX_DEFAULT))
            - 1;
    base.previousFiles().stream()
        .skip(Math.max(0, base.previousFiles().size() - room))
        .forEach(
            entry ->
                files
                    .addObject()
                    .put(TIMESTAMP, entry.timestampMillis())
                    .put("metadata-file", entry.file()));
    files.addObject().put(TIMESTAMP, base.lastUpdatedMillis()).put("metadata-file", baseFile);
    return json;
  }

  public static ObjectNode json(TableMetadata metadata) {
    return (ObjectNode) JsonUtil.parse(TableMetadataParser.toJson(metadata), node -> node);
  }
}
