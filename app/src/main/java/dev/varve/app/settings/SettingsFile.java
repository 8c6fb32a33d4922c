package dev.varve.app.settings;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.VarveException;
import dev.varve.model.storage.SafeFiles;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * settings.json, a stored format: see docs/window.md. Keys that this release does not know are
 * kept.
 */
public final class SettingsFile {
  private static final Logger LOG = LoggerFactory.getLogger(SettingsFile.class);
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();
  private static final int FORMAT_VERSION = 1;

  private final Path file;

  public SettingsFile(Path file) {
    this.file = file;
  }

  /** The defaults, if the file is missing or damaged. */
  public Settings read() {
    try {
      return settingsOf(readJson().orElseGet(JSON::createObjectNode));
    } catch (IOException e) {
      LOG.warn("Cannot read {}", file, e);
      return settingsOf(JSON.createObjectNode());
    }
  }

  /** Why the defaults are in force although there is a file, if they are. */
  public Optional<VarveException> problem() {
    try {
      return Files.exists(file) && readJson().isEmpty()
          ? Optional.of(
              new VarveException(
                  file + " is damaged, so the default settings are used.",
                  "It is set aside as settings.damaged-….json when a setting is next saved."))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.of(
          VarveException.explain(e, "Cannot read " + file, "The default settings are used."));
    }
  }

  /** Applies a change to what the file holds now. A damaged file is set aside first. */
  public void update(UnaryOperator<Settings> change) {
    try {
      Files.createDirectories(file.getParent());
      try (FileChannel lock =
          FileChannel.open(
              file.resolveSibling("settings.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE)) {
        lock.lock();
        Optional<ObjectNode> stored = readJson();
        if (stored.isEmpty() && Files.exists(file)) {
          Files.move(
              file,
              file.resolveSibling("settings.damaged-" + System.currentTimeMillis() + ".json"));
        }
        write(stored.orElseGet(JSON::createObjectNode), change);
      }
    } catch (IOException e) {
      LOG.warn("Cannot save {}", file, e);
    }
  }

  private void write(ObjectNode json, UnaryOperator<Settings> change) throws IOException {
    if (json.path("version").asInt() > FORMAT_VERSION) {
      throw new IOException("it belongs to a later release");
    }
    Settings settings = change.apply(settingsOf(json));
    json.put("version", FORMAT_VERSION)
        .put("localTime", settings.localTime())
        .put("dark", settings.dark());
    ArrayNode recent = json.putArray("recent");
    settings.recent().forEach(path -> recent.add(path.toString()));
    SafeFiles.replace(file, draft -> Files.writeString(draft, json.toPrettyString() + "\n"));
  }

  private Optional<ObjectNode> readJson() throws IOException {
    try {
      return JSON.readTree(Files.readAllBytes(file)) instanceof ObjectNode object
          ? Optional.of(object)
          : Optional.empty();
    } catch (NoSuchFileException none) {
      return Optional.empty();
    } catch (JacksonException | CharConversionException damaged) {
      LOG.warn("{} is damaged", file, damaged);
      return Optional.empty();
    }
  }

  private static Settings settingsOf(ObjectNode json) {
    List<Path> recent = new ArrayList<>();
    for (JsonNode path : json.path("recent")) {
      try {
        recent.add(Path.of(path.asText()));
      } catch (InvalidPathException e) {
        LOG.warn("A recent table is no path on this system", e);
      }
    }
    return new Settings(recent, json.path("localTime").asBoolean(), json.path("dark").asBoolean());
  }
}
