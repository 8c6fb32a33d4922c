package dev.varve.model.storage;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A versioned JSON object that several running copies share. Keys that this release does not know
 * are kept, and a damaged file is set aside.
 */
public record JsonFile(Path path, int version) {
  private static final Logger LOG = LoggerFactory.getLogger(JsonFile.class);
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  /** An empty object if there is no file, and nothing if it is damaged. */
  public Optional<ObjectNode> read() throws IOException {
    try {
      return JSON.readTree(Files.readAllBytes(path)) instanceof ObjectNode object
          ? Optional.of(object)
          : Optional.empty();
    } catch (NoSuchFileException none) {
      return Optional.of(JSON.createObjectNode());
    } catch (JacksonException | CharConversionException damaged) {
      LOG.warn("{} is damaged", path, damaged);
      return Optional.empty();
    }
  }

  /** Applies a change to what the file holds now. */
  public void update(Consumer<ObjectNode> change) throws IOException {
    Files.createDirectories(path.getParent());
    String stem = path.getFileName().toString().replaceFirst("\\.json$", "");
    // A file lock keeps other processes out, but not other threads.
    synchronized (JSON) {
      try (FileChannel lock =
          FileChannel.open(
              path.resolveSibling(stem + ".lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE)) {
        lock.lock();
        Optional<ObjectNode> stored = read();
        if (stored.isEmpty()) {
          Files.move(
              path, path.resolveSibling(stem + ".damaged-" + System.currentTimeMillis() + ".json"));
        }
        ObjectNode json = stored.orElseGet(JSON::createObjectNode);
        if (json.path("version").asInt() > version) {
          throw new IOException("it belongs to a later release");
        }
        change.accept(json.put("version", version));
        SafeFiles.replace(path, draft -> Files.writeString(draft, json.toPrettyString() + "\n"));
      }
    }
  }
}
