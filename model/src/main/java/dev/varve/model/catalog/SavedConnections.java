package dev.varve.model.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.catalog.Catalog;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Connections;
import dev.varve.model.api.catalog.TableName;
import dev.varve.model.api.table.Ref;
import dev.varve.model.net.RemoteException;
import dev.varve.model.net.Server;
import dev.varve.model.types.Field;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way from a name in SQL to a connection's table. Listings and their failures are kept for a
 * moment, so that typing does not send a request for each key. Safe to share across threads.
 */
public final class SavedConnections implements Connections {
  private static final Logger LOG = LoggerFactory.getLogger(SavedConnections.class);
  private static final Duration KEPT_FOR = Duration.ofSeconds(30);
  private static final int MOST_KEPT = 200;

  private record Place(Connection connection, TableName name) {}

  private final Catalogs catalogs;
  private final Function<String, Table> opener;
  private final Cache<Place, List<Catalog.Entry>> listings = briefCache();
  private final Cache<Place, List<Field>> columns = briefCache();

  /**
   * @param opener opens an address of the form CONNECTION:namespace.table
   */
  public SavedConnections(Catalogs catalogs, Function<String, Table> opener) {
    this.catalogs = catalogs;
    this.opener = opener;
  }

  @Override
  public List<String> names() {
    return catalogs.connections().stream().map(Connection::name).toList();
  }

  /** SQL ignores case, so a name that is not found as it is written is looked up in listings. */
  @Override
  public Table open(String connection, TableName table) {
    Connection saved = catalogs.connection(connection);
    try {
      return opener.apply(address(saved, table));
    } catch (VarveException e) {
      if (e instanceof RemoteException remote && remote.status() != Server.NOT_FOUND) {
        throw e;
      }
      return opener.apply(
          address(
              saved,
              asListed(saved, table).filter(name -> !name.equals(table)).orElseThrow(() -> e)));
    }
  }

  @Override
  public List<Catalog.Entry> list(String connection, TableName namespace) {
    return listings.get(
        new Place(catalogs.connection(connection), namespace),
        place -> entries(place.connection(), namespace));
  }

  @Override
  public List<Field> columns(String connection, TableName table) {
    return columns.get(
        new Place(catalogs.connection(connection), table),
        place -> orNone(() -> open(connection, table).currentSchema(Ref.MAIN).columns()));
  }

  private Optional<TableName> asListed(Connection connection, TableName written) {
    TableName found = TableName.ROOT;
    for (String level : written.levels()) {
      List<TableName> alike =
          entries(connection, found).stream()
              .map(Catalog.Entry::name)
              .filter(name -> name.last().equalsIgnoreCase(level))
              .distinct()
              .toList();
      if (alike.size() != 1 && !alike.contains(found.child(level))) {
        return Optional.empty();
      }
      found = alike.size() == 1 ? alike.get(0) : found.child(level);
    }
    return Optional.of(found);
  }

  private List<Catalog.Entry> entries(Connection connection, TableName namespace) {
    return orNone(() -> catalogs.list(connection, namespace, LOG::debug));
  }

  /** An address that goes on with a slash would be taken for a path or a URI. */
  private static String address(Connection connection, TableName table) {
    if (table.levels().contains("") || table.toString().matches("(?s)[/\\\\].*")) {
      throw new VarveException(
          "\"" + table + "\" is not a table's name.", "Write connection.namespace.table.");
    }
    return connection.addressOf(table);
  }

  private static <T> List<T> orNone(Supplier<List<T>> request) {
    try {
      return request.get();
    } catch (VarveException e) {
      LOG.debug("A connection gives no names", e);
      return List.of();
    }
  }

  private static <V> Cache<Place, V> briefCache() {
    return Caffeine.newBuilder()
        .expireAfterWrite(KEPT_FOR)
        .maximumSize(MOST_KEPT)
        .executor(Runnable::run)
        .build();
  }
}
