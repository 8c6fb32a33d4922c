package dev.varve.model.catalog;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.varve.model.VarveException;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The catalogs of a .pyiceberg.yaml. */
public final class PyIcebergConfig {
  private static final Map<String, Setting> SETTINGS =
      Map.ofEntries(
          Map.entry("uri", Setting.URI),
          Map.entry("glue.endpoint", Setting.URI),
          Map.entry("glue.id", Setting.CATALOG_NAME),
          Map.entry("warehouse", Setting.WAREHOUSE),
          Map.entry("token", Setting.TOKEN),
          Map.entry("oauth2-server-uri", Setting.OAUTH_URI),
          Map.entry("scope", Setting.SCOPE),
          Map.entry("s3.endpoint", Setting.S3_ENDPOINT),
          Map.entry("auth.oauth2.client_id", Setting.CLIENT_ID),
          Map.entry("auth.oauth2.client_secret", Setting.CLIENT_SECRET),
          Map.entry("auth.oauth2.token_url", Setting.OAUTH_URI),
          Map.entry("auth.oauth2.scope", Setting.SCOPE));

  /** Each can stand under "client.", "s3." or "glue.". */
  private static final Map<String, Setting> AWS_SETTINGS =
      Map.of(
          "region",
          Setting.REGION,
          "profile-name",
          Setting.PROFILE,
          "access-key-id",
          Setting.ACCESS_KEY_ID,
          "secret-access-key",
          Setting.SECRET_ACCESS_KEY,
          "session-token",
          Setting.SESSION_TOKEN);

  /** One catalog of the file. */
  public static final class Found {
    private final String name;
    private final Map<String, String> properties;
    private final Set<String> used =
        new HashSet<>(Set.of("type", "auth.type", "init_catalog_tables"));

    private Found(String name, Map<String, String> properties) {
      this.name = name;
      this.properties = properties;
    }

    public String name() {
      return name.replaceAll("[^\\p{L}\\p{N}_-]", "_");
    }

    /**
     * @throws VarveException if it is of a kind that Varve does not have
     */
    public NewConnection describe() {
      Connection.Type type = type();
      Map<Setting, String> values = new EnumMap<>(Setting.class);
      // A connection has one AWS identity, so a second that differs is left over.
      for (String prefix : List.of("glue.", "s3.", "client.")) {
        AWS_SETTINGS.forEach(
            (key, setting) -> {
              if (!values.containsKey(setting)
                  || values.get(setting).equals(properties.get(prefix + key))) {
                take(prefix + key, value -> values.put(setting, value));
              }
            });
      }
      SETTINGS.forEach((key, setting) -> take(key, value -> values.put(setting, value)));
      take(
          "s3.force-virtual-addressing",
          value -> values.put(Setting.PATH_STYLE, Boolean.toString(!Boolean.parseBoolean(value))));
      take(
          "credential",
          credential -> {
            int colon = credential.indexOf(':');
            values.put(Setting.CLIENT_ID, credential.substring(0, Math.max(0, colon)));
            values.put(Setting.CLIENT_SECRET, credential.substring(colon + 1));
          });
      if (type == Connection.Type.SQL) {
        values.put(Setting.CATALOG_NAME, name);
      }
      values.keySet().removeIf(setting -> !setting.appliesTo(type));
      return new NewConnection(name(), type, false, values, Map.of());
    }

    /** The keys that {@link #describe} made nothing of. */
    List<String> leftOver() {
      return properties.keySet().stream().filter(key -> !used.contains(key)).sorted().toList();
    }

    private Connection.Type type() {
      String uri = properties.getOrDefault("uri", "");
      String type =
          properties.getOrDefault(
              "type",
              uri.startsWith("http")
                  ? "rest"
                  : uri.matches("(?s)(sqlite|postgres).*")
                      ? "sql"
                      : uri.startsWith("thrift") ? "hive" : "unknown");
      return Stream.of(Connection.Type.REST, Connection.Type.SQL, Connection.Type.GLUE)
          .filter(known -> known.key().equalsIgnoreCase(type))
          .findFirst()
          .orElseThrow(
              () ->
                  new VarveException(
                      name + " is a catalog of type " + type + ", which Varve cannot connect to.",
                      "Open its tables by their folders."));
    }

    private void take(String key, Consumer<String> value) {
      used.add(key);
      Optional.ofNullable(properties.get(key)).ifPresent(value);
    }
  }

  private PyIcebergConfig() {}

  /** Where PyIceberg looks, in its order. */
  static Optional<Path> find(Map<String, String> environment) {
    return Stream.of("PYICEBERG_HOME", "HOME", "USERPROFILE", "PWD")
        .map(environment::get)
        .filter(Objects::nonNull)
        .map(folder -> Path.of(folder, ".pyiceberg.yaml"))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  static List<Found> read(Path file) {
    try {
      return new YAMLMapper()
          .readTree(Files.readAllBytes(file))
          .path("catalog")
          .propertyStream()
          .map(
              catalog ->
                  new Found(
                      catalog.getKey().toLowerCase(Locale.ROOT),
                      flatten("", catalog.getValue(), new HashMap<>())))
          .toList();
    } catch (JacksonException e) {
      // The parser's own message quotes the line, which may hold a secret.
      throw new VarveException(
          file
              + " is not valid YAML"
              + (e.getLocation() == null
                  ? "."
                  : ", near line " + e.getLocation().getLineNr() + "."),
          "Mend it, and try again.");
    } catch (IOException e) {
      throw VarveException.explain(e, "Cannot read " + file, "Check its permissions.");
    }
  }

  private static Map<String, String> flatten(
      String prefix, JsonNode json, Map<String, String> into) {
    json.propertyStream()
        .forEach(
            entry -> {
              String key = prefix + entry.getKey().toLowerCase(Locale.ROOT);
              if (entry.getValue().isObject()) {
                flatten(key + ".", entry.getValue(), into);
              } else if (!entry.getValue().isNull()) {
                into.put(key, entry.getValue().asText());
              }
            });
    return into;
  }
}
