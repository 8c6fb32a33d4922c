package dev.varve.model.api.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.varve.model.VarveException;
import dev.varve.model.storage.Locations;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The address of a SQL catalog, as PyIceberg or JDBC spell it. It is saved in PyIceberg's spelling.
 */
public final class SqlAddress {
  private static final String SQLITE = "sqlite:///";
  private static final Pattern SQLITE_FORMS =
      Pattern.compile("(?s)(?:sqlite(?:\\+\\w+)?:///|jdbc:sqlite:)(.+)");
  private static final Pattern POSTGRES =
      Pattern.compile(
          "(?s)(?:jdbc:)?postgres(?:ql)?(?:\\+\\w+)?://(?:([^:/]*)(?::(.*))?@)??"
              + "((?:[\\w.-]+|\\[[\\w:]+])(?::\\d+)?)/([^?@]+)(?:\\?(.*))?");

  /** The driver has others that name a class to load. */
  private static final Set<String> PARAMETERS =
      Set.of("sslmode", "sslrootcert", "currentSchema", "options");

  private SqlAddress() {}

  /** Moves a user and a password out of the address, into settings of their own. */
  public static void tidy(Map<Setting, String> settings) {
    String address = requireNonNull(settings.get(Setting.URI));
    Matcher postgres = POSTGRES.matcher(address);
    if (!postgres.matches()) {
      settings.put(Setting.URI, SQLITE + fileNamedBy(address));
      return;
    }
    Map<String, String> parameters = parameters(postgres);
    Optional.ofNullable(postgres.group(1)).ifPresent(user -> parameters.put("user", user));
    Optional.ofNullable(postgres.group(2))
        .ifPresent(password -> parameters.put("password", password));
    Stream.of(Setting.USER, Setting.PASSWORD)
        .forEach(
            setting ->
                Optional.ofNullable(parameters.remove(setting.key()))
                    .ifPresent(value -> settings.putIfAbsent(setting, decode(value))));
    if (!PARAMETERS.containsAll(parameters.keySet())) {
      throw new VarveException(
          "The address has a parameter that Varve does not pass on.",
          "It takes " + String.join(", ", new TreeSet<>(PARAMETERS)) + ".");
    }
    settings.put(
        Setting.URI,
        "postgresql://"
            + postgres.group(3)
            + "/"
            + postgres.group(4)
            + (parameters.isEmpty()
                ? ""
                : parameters.entrySet().stream()
                    .map(Object::toString)
                    .collect(joining("&", "?", ""))));
  }

  public static Optional<Path> sqliteFile(String address) {
    return address.startsWith(SQLITE)
        ? Optional.of(Path.of(address.substring(SQLITE.length())))
        : Optional.empty();
  }

  /**
   * TLS is required and verified, unless the server is this computer or the address turns it off.
   */
  public static String postgresUrl(String address, Properties properties) {
    Matcher postgres = POSTGRES.matcher(address);
    if (!postgres.matches()) {
      throw notAnAddress();
    }
    parameters(postgres)
        .forEach(
            (key, value) -> {
              if (PARAMETERS.contains(key)) {
                properties.setProperty(key, decode(value));
              }
            });
    boolean here = postgres.group(3).matches("(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
    String mode = properties.getProperty("sslmode", here ? "prefer" : "verify-full");
    if (!mode.equals("disable") && !(here && mode.equals("prefer"))) {
      properties.setProperty("sslmode", "verify-full");
      if (!properties.containsKey("sslrootcert")) {
        properties.setProperty("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
      }
    }
    return "jdbc:postgresql://" + postgres.group(3) + "/" + postgres.group(4);
  }

  /**
   * After three slashes SQLAlchemy reads a relative path, where people often mean an absolute one.
   */
  private static Path fileNamedBy(String address) {
    Matcher sqlite = SQLITE_FORMS.matcher(address);
    if (!sqlite.matches()) {
      if (address.contains("://") && !address.startsWith("file:")) {
        throw notAnAddress();
      }
      return Locations.fromArgument(address);
    }
    Path file = Locations.fromArgument(sqlite.group(1));
    return Files.exists(file) || !Locations.isRelative(sqlite.group(1))
        ? file
        : Optional.of(Locations.fromArgument("/" + sqlite.group(1)))
            .filter(Files::exists)
            .orElse(file);
  }

  private static Map<String, String> parameters(Matcher postgres) {
    Map<String, String> parameters = new TreeMap<>();
    Pattern.compile("([^&=]+)=([^&]*)")
        .matcher(requireNonNullElse(postgres.group(5), ""))
        .results()
        .forEach(pair -> parameters.put(pair.group(1), pair.group(2)));
    return parameters;
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  private static VarveException notAnAddress() {
    return new VarveException(
        "That is not the address of a SQL catalog.",
        "Give a SQLite file, or postgresql://host:port/database.");
  }
}
