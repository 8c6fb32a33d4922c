package dev.varve.model.catalog.rest;

import dev.varve.model.VarveException;
import dev.varve.model.api.catalog.Link;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.api.catalog.TableName;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.ResourcePaths;
import org.apache.iceberg.rest.requests.UpdateTableRequest;

/**
 * Iceberg's REST catalog for one connection, from the moment that the server has given its
 * settings.
 */
final class RestSession {
  private final RESTCatalog catalog;
  private final SendOnceClient client;

  RestSession(Link link) {
    JsonHttp http = new JsonHttp(link);
    BearerTokens tokens = new BearerTokens(link, http);
    Function<Map<String, String>, SendOnceClient> clients =
        settings -> new SendOnceClient(address(link, settings), http, tokens);
    this.catalog =
        new RESTCatalog(clients::apply) {
          @Override
          protected RESTSessionCatalog newSessionCatalog(
              Function<Map<String, String>, RESTClient> builder) {
            return new RESTSessionCatalog(
                builder, (context, settings) -> new VendedSettings(settings));
          }
        };
    Map<String, String> own =
        new HashMap<>(
            Map.of(
                CatalogProperties.URI,
                link.require(Setting.URI),
                RESTCatalogProperties.METRICS_REPORTING_ENABLED,
                "false"));
    link.find(Setting.WAREHOUSE)
        .ifPresent(warehouse -> own.put(CatalogProperties.WAREHOUSE_LOCATION, warehouse));
    catalog.initialize(link.connection().name(), own);
    this.client = clients.apply(catalog.properties());
  }

  RESTCatalog catalog() {
    return catalog;
  }

  /** The library's own commit cannot carry a probe or further requirements. */
  Runnable prepareCommit(TableName table, UpdateTableRequest commit) {
    return client.preparePost(
        ResourcePaths.forCatalogProperties(catalog.properties()).table(identifier(table)),
        commit,
        "a commit to " + table);
  }

  static TableIdentifier identifier(TableName table) {
    return TableIdentifier.of(table.levels().toArray(String[]::new));
  }

  /** A server can name another address for later requests, which get the token too. */
  private static URI address(Link link, Map<String, String> settings) {
    String own = link.require(Setting.URI);
    String given = settings.getOrDefault(CatalogProperties.URI, own);
    if (!given.equals(own)
        && !given.startsWith("https://")
        && !(given.startsWith("http://") && own.startsWith("http://"))) {
      throw new VarveException(
          link.server().name() + " sends Varve on to " + given + ", which is not an HTTPS address.",
          "Tell whoever runs it.");
    }
    return URI.create(given);
  }
}
