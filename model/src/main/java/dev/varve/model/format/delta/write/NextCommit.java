package dev.varve.model.format.delta.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.write.CommitFile;
import dev.varve.model.format.delta.metadata.Commit;
import dev.varve.model.format.delta.metadata.DeltaFeatures;
import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.format.delta.metadata.LiveFile;
import io.delta.kernel.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The commit file that follows the head, as it is put together. */
final class NextCommit {
  private final DeltaLog log;
  private final Snapshot head;
  private final Instant time;
  private final ObjectNode info = Commit.JSON.createObjectNode();
  private final StringBuilder actions = new StringBuilder();

  NextCommit(
      DeltaLog log, Snapshot head, Instant headTime, String operation, @Nullable String reason)
      throws IOException {
    this.log = log;
    this.head = head;
    // Without in-commit timestamps, engines date a version by its file.
    long headFileTime = Files.getLastModifiedTime(log.commitFile(head.getVersion())).toMillis();
    this.time =
        Instant.ofEpochMilli(
            Math.max(
                System.currentTimeMillis(), Math.max(headTime.toEpochMilli(), headFileTime) + 1));
    if (DeltaFeatures.isOn(head, "delta.enableInCommitTimestamps")) {
      info.put("inCommitTimestamp", time.toEpochMilli());
    }
    info.put("timestamp", time.toEpochMilli())
        .put("operation", operation)
        .put("readVersion", head.getVersion())
        .put("isolationLevel", "Serializable")
        .put("isBlindAppend", false)
        .put("engineInfo", "Varve")
        .put("txnId", UUID.randomUUID().toString());
    if (reason != null) {
      // DESCRIBE HISTORY shows this one.
      info.put("userMetadata", reason);
    }
  }

  long version() {
    return head.getVersion() + 1;
  }

  ObjectNode info() {
    return info;
  }

  /**
   * Readers that follow rows by their ids start afresh at a commit that does not say it kept them.
   */
  void tagRowTracking(boolean preserved) {
    if (head.getProtocol().getWriterFeatures().contains("rowTracking")) {
      info.putObject("tags")
          .put(
              "delta.rowTracking.preserved",
              Boolean.toString(preserved && DeltaFeatures.isOn(head, "delta.enableRowTracking")));
    }
  }

  void add(String kind, JsonNode action) {
    actions.append(line(kind, action));
  }

  void remove(LiveFile file) {
    add("remove", Commit.json(file.add().toRemoveFileRow(true, Optional.of(time.toEpochMilli()))));
  }

  SnapshotId publish() throws IOException {
    CommitFile.publish(
        log.commitFile(version()), (line("commitInfo", info) + actions).getBytes(UTF_8), time);
    return SnapshotId.of(version());
  }

  private static String line(String kind, JsonNode action) {
    return Commit.JSON.createObjectNode().set(kind, action) + "\n";
  }
}
