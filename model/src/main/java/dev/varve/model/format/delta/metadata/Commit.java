package dev.varve.model.format.delta.metadata;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Limits;
import dev.varve.model.VarveException;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What the timeline needs of one commit file. Kernel decides what a version holds, but would have
 * to replay the log once for every version to tell this.
 *
 * @param metadata missing unless the commit changes it; likewise the protocol
 * @param hasTransaction whether it records a job's progress, as idempotent writers do
 */
public record Commit(
    long version,
    Instant time,
    JsonNode info,
    JsonNode metadata,
    JsonNode protocol,
    Map<String, Commit.FileSize> added,
    Set<String> removed,
    boolean changesData,
    boolean hasTransaction) {
  public static final ObjectMapper JSON = new ObjectMapper();
  private static final ObjectReader ACTIONS = JSON.readerFor(JsonNode.class);

  /**
   * @param rows -1 if unknown
   */
  public record FileSize(long rows, long bytes, long modified) {}

  public static Commit read(Path file, long version) {
    Map<String, JsonNode> single = new HashMap<>();
    Map<String, FileSize> added = new HashMap<>();
    Set<String> removed = new HashSet<>();
    boolean changesData = false;
    try (MappingIterator<JsonNode> actions = ACTIONS.readValues(new ShortLines(file))) {
      if (!actions.hasNextValue()) {
        throw new IOException("it is empty");
      }
      while (actions.hasNextValue()) {
        JsonNode action = actions.nextValue();
        JsonNode add = action.path("add");
        JsonNode remove = action.path("remove");
        if (add.isObject()) {
          long records = recordsIn(add.path("stats").asText(""));
          added.put(
              add.path("path").asText(),
              new FileSize(
                  records < 0
                      ? -1
                      : records - add.path("deletionVector").path("cardinality").asLong(),
                  add.path("size").asLong(),
                  add.path("modificationTime").asLong()));
        } else if (remove.isObject()) {
          removed.add(remove.path("path").asText());
        } else {
          action
              .propertyStream()
              .filter(field -> field.getValue().isObject())
              .forEach(field -> single.put(field.getKey(), field.getValue()));
        }
        changesData |= add.path("dataChange").asBoolean() || remove.path("dataChange").asBoolean();
      }
      Function<String, JsonNode> action =
          name -> single.getOrDefault(name, MissingNode.getInstance());
      JsonNode info = action.apply("commitInfo");
      // Copying a folder resets file times, so they come last.
      long stated =
          info.path("inCommitTimestamp").asLong(info.path("timestamp").asLong(Long.MIN_VALUE));
      long millis = stated == Long.MIN_VALUE ? Files.getLastModifiedTime(file).toMillis() : stated;
      return new Commit(
          version,
          Instant.ofEpochMilli(millis),
          info,
          action.apply("metaData"),
          action.apply("protocol"),
          added,
          removed,
          changesData,
          single.containsKey("txn"));
    } catch (IOException e) {
      throw VarveException.explain(
          e, "Cannot read " + file, "If it is being written or copied, try again.");
    }
  }

  /** Its add actions, whole, by path. */
  public static Map<String, JsonNode> addsIn(Path file) {
    Map<String, JsonNode> adds = new HashMap<>();
    try (MappingIterator<JsonNode> actions = ACTIONS.readValues(new ShortLines(file))) {
      while (actions.hasNextValue()) {
        JsonNode add = actions.nextValue().path("add");
        adds.put(add.path("path").asText(), add);
      }
      return adds;
    } catch (IOException e) {
      throw VarveException.explain(
          e,
          "Cannot read " + file,
          "The log may have been cleaned up since the table was opened. Open it again.");
    }
  }

  /** The row count in a file's statistics, or -1. */
  public static long recordsIn(String stats) {
    try (JsonParser json = JSON.createParser(stats)) {
      for (json.nextToken(); json.nextToken() == JsonToken.FIELD_NAME; json.skipChildren()) {
        if (json.nextToken() == JsonToken.VALUE_NUMBER_INT
            && json.currentName().equals("numRecords")) {
          return json.getLongValue();
        }
      }
      return -1;
    } catch (IOException unusable) {
      return -1;
    }
  }

  /** A commit can be of any size, since it is read one action at a time, but an action cannot. */
  private static final class ShortLines extends FilterInputStream {
    private final Path file;
    private long line;

    ShortLines(Path file) throws IOException {
      super(Files.newInputStream(file));
      this.file = file;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      for (int i = 0; i < read; i++) {
        line = bytes[offset + i] == '\n' ? 0 : line + 1;
      }
      Limits.require(line, Limits.LOG_LINE_BYTES, file.toString(), "bytes in one action");
      return read;
    }
  }

  public static ObjectNode json(Row action) {
    try {
      return (ObjectNode) JSON.readTree(JsonUtils.rowToJson(action));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
