package dev.varve.model.query.sql;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.query.syntax.Token;
import dev.varve.model.types.Sql;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What SET and CREATE VIEW have chosen, for the statements after them. Immutable. */
public final class SqlSettings {
  public static final SqlSettings DEFAULT = new SqlSettings(Viewpoint.PRESENT, null, Map.of());

  private static final String PINNED_FORMAT = "paimon";
  private static final String PIN_VERSION = PINNED_FORMAT + ".scan.version";
  private static final String PIN_TIME = PINNED_FORMAT + ".scan.timestamp-millis";

  /** One of a format's own selectors. */
  record Pin(String key, String value) {
    boolean isTime() {
      return key.equals(PIN_TIME);
    }

    @Override
    public String toString() {
      return Sql.string(key) + " = " + Sql.string(value);
    }
  }

  private final Viewpoint viewpoint;
  private final @Nullable Pin pin;
  private final Map<String, QueryText> views;

  private SqlSettings(Viewpoint viewpoint, @Nullable Pin pin, Map<String, QueryText> views) {
    this.viewpoint = viewpoint;
    this.pin = pin;
    this.views = views;
  }

  public Viewpoint viewpoint() {
    return viewpoint;
  }

  public SqlSettings with(Viewpoint other) {
    return new SqlSettings(other, pin, views);
  }

  /** The selector that is set, as it was written. */
  public Optional<String> pinText() {
    return Optional.ofNullable(pin).map(Pin::toString);
  }

  public Set<String> viewNames() {
    return views.keySet();
  }

  Optional<Pin> pinFor(Table table) {
    return Optional.ofNullable(pin).filter(unused -> table.info().format().equals(PINNED_FORMAT));
  }

  Optional<QueryText> view(String name) {
    return Optional.ofNullable(views.get(name.toLowerCase(Locale.ROOT)));
  }

  SqlSettings withView(String name, @Nullable QueryText query) {
    Map<String, QueryText> changed = new TreeMap<>(views);
    changed.compute(name.toLowerCase(Locale.ROOT), (key, old) -> query);
    return new SqlSettings(viewpoint, pin, changed);
  }

  SqlSettings with(Script.Setting setting, ZoneId zone) {
    String key =
        setting
            .key()
            .value()
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^spark\\.(?=" + PINNED_FORMAT + ")", "");
    Token written = setting.value();
    String value = written == null || written.value().isBlank() ? null : written.value();
    return SqlException.at(
        requireNonNullElse(written, setting.key()),
        () ->
            switch (key) {
              case "varve.as_of" ->
                  with(
                      new Viewpoint(
                          value == null ? null : Times.parse(value, zone), viewpoint.branch()));
              case "varve.default_branch", "spark.sql.defaultbranch" ->
                  with(new Viewpoint(viewpoint.asOf(), requireNonNullElse(value, Ref.MAIN)));
              case PIN_VERSION, PIN_TIME -> new SqlSettings(viewpoint, pinned(key, value), views);
              default ->
                  throw new SqlException(
                      setting.key(),
                      "There is no setting " + setting.key().value() + ".",
                      "The settings are varve.as_of, varve.default_branch, '"
                          + PIN_VERSION
                          + "' and '"
                          + PIN_TIME
                          + "'.");
            });
  }

  private @Nullable Pin pinned(String key, @Nullable String value) {
    boolean otherIsSet = pin != null && !pin.key().equals(key);
    if (value == null) {
      return otherIsSet ? pin : null;
    }
    if (pin != null && otherIsSet) {
      throw new VarveException(
          "This conflicts with " + pin + ".", "First: RESET " + Sql.string(pin.key()));
    }
    if (key.equals(PIN_TIME) && Words.pastedNumber(value).isEmpty()) {
      throw new VarveException(
          "\"" + value + "\" is not a number of milliseconds.",
          "Count them from 1970, like 1773219600000.");
    }
    return new Pin(key, value);
  }
}
