package dev.varve.model.format.delta.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Progress;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.format.delta.metadata.Commit;
import dev.varve.model.format.delta.metadata.CommitDescription;
import dev.varve.model.format.delta.metadata.DeltaLog;
import dev.varve.model.format.delta.metadata.LiveFile;
import dev.varve.model.format.delta.read.DeltaContents;
import dev.varve.model.format.parquet.ParquetFile;
import io.delta.kernel.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The actions that turn the head into the target. Kernel's transactions refuse to bring back a
 * dropped column or a constraint, so the file is put together here, from Kernel's actions.
 */
public final class RestoreCommit {

  private final DeltaLog log;
  private final Snapshot head;
  private final Snapshot target;
  private final List<LiveFile> removed;
  private final List<LiveFile> revived;

  RestoreCommit(DeltaLog log, DeltaContents head, DeltaContents target) {
    this.log = log;
    this.head = head.snapshot();
    this.target = target.snapshot();
    this.removed = onlyIn(head, target, LiveFile::identity);
    // An entry whose partition values differ is only added, which replaces it.
    this.revived = onlyIn(target, head, LiveFile::rowsIdentity);
  }

  List<LiveFile> removed() {
    return removed;
  }

  List<LiveFile> revived() {
    return revived;
  }

  RestoredMetadata metadata() {
    return new RestoredMetadata(head, target);
  }

  SnapshotId write(Instant headTime, @Nullable String reason, Progress progress)
      throws IOException {
    NextCommit commit = new NextCommit(log, head, headTime, "RESTORE", reason);
    describe(commit.info(), reason);
    commit.tagRowTracking(true);
    ObjectNode metadata = metadata().action();
    if (!metadata.equals(Commit.json(head.getMetadata().toRow()))) {
      commit.add("metaData", metadata);
    }
    metadata()
        .clustering()
        .ifPresent(domain -> commit.add("domainMetadata", Commit.json(domain.toRow())));
    removed.forEach(commit::remove);
    Map<String, JsonNode> unread = unreadByKernel(progress);
    for (LiveFile file : revived) {
      commit.add(
          "add", addAgain(file, unread.getOrDefault(file.path(), MissingNode.getInstance())));
    }
    return commit.publish();
  }

  private void describe(ObjectNode info, @Nullable String reason) {
    info.putObject("operationParameters").put("version", Long.toString(target.getVersion()));
    info.putObject("operationMetrics")
        .put("numRestoredFiles", Integer.toString(revived.size()))
        .put("numRemovedFiles", Integer.toString(removed.size()));
    ObjectNode mark =
        info.putObject(CommitDescription.MARK)
            .put("formatVersion", CommitDescription.MARK_VERSION)
            .put("target", target.getVersion())
            .put("previousHead", head.getVersion());
    if (reason != null) {
      mark.put("reason", reason);
    }
  }

  /** Kernel leaves out statistics that are structs, and the mark of a file that is clustered. */
  private Map<String, JsonNode> unreadByKernel(Progress progress) throws IOException {
    boolean clustered = target.getProtocol().getWriterFeatures().contains("clustering");
    Map<String, Set<String>> bySource = new HashMap<>();
    revived.stream()
        .filter(file -> file.source() != null && (clustered || file.add().getStatsJson().isEmpty()))
        .forEach(
            file ->
                bySource
                    .computeIfAbsent(requireNonNull(file.source()), unused -> new HashSet<>())
                    .add(file.path()));
    Map<String, JsonNode> adds = new HashMap<>();
    for (Map.Entry<String, Set<String>> source : bySource.entrySet()) {
      Path file = log.relocation().resolve(source.getKey());
      Map<String, JsonNode> found =
          source.getKey().endsWith(".parquet")
              ? CheckpointAdds.read(file, source.getValue(), progress)
              : Commit.addsIn(file);
      found.keySet().retainAll(source.getValue());
      adds.putAll(found);
    }
    return adds;
  }

  /**
   * A file with a deletion vector must state its row count, which a checkpoint may have dropped.
   */
  private ObjectNode addAgain(LiveFile file, JsonNode unread) throws IOException {
    ObjectNode add = Commit.json(file.add().toRow()).put("dataChange", true);
    Stream.of("stats", "clusteringProvider")
        .filter(key -> !add.hasNonNull(key) && unread.hasNonNull(key))
        .forEach(key -> add.set(key, unread.get(key)));
    if (file.vector() != null && Commit.recordsIn(add.path("stats").asText("")) < 0) {
      long records =
          ParquetFile.open(log.relocation().resolve(log.address(file.path()))).rowCount();
      add.put("stats", "{\"numRecords\":" + records + "}");
    }
    return add;
  }

  private static List<LiveFile> onlyIn(
      DeltaContents one, DeltaContents other, Function<LiveFile, String> identity) {
    Set<String> shared = other.liveFiles().stream().map(identity).collect(toSet());
    return one.liveFiles().stream().filter(file -> !shared.contains(identity.apply(file))).toList();
  }
}
