package dev.varve.model.catalog.rest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.api.catalog.Link;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.api.catalog.TableName;
import dev.varve.model.net.RemoteException;
import dev.varve.model.net.Server;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Requests to one catalog: signed in, under its prefix, and across its pages. */
final class RestClient {
  private final Link link;
  private final JsonHttp http;
  private final BearerTokens tokens;
  private @Nullable Map<String, String> config;

  RestClient(Link link) {
    this.link = link;
    this.http = new JsonHttp(link);
    this.tokens = new BearerTokens(link, http);
  }

  /** The server's defaults and overrides. One that names another address is not followed. */
  synchronized Map<String, String> config() {
    if (config == null) {
      String query =
          link.find(Setting.WAREHOUSE)
              .map(warehouse -> "?warehouse=" + JsonHttp.encode(warehouse))
              .orElse("");
      JsonNode answer = read("config" + query, "an Iceberg catalog with that warehouse");
      config = new HashMap<>(strings(answer.path("defaults")));
      config.putAll(strings(answer.path("overrides")));
    }
    return config;
  }

  static Map<String, String> strings(JsonNode object) {
    return object
        .propertyStream()
        .filter(entry -> !entry.getValue().isNull())
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().asText()));
  }

  String encode(TableName namespace) {
    return namespace.levels().stream()
        .map(JsonHttp::encode)
        .collect(joining(config().getOrDefault("namespace-separator", "%1F")));
  }

  JsonNode get(String path, String subject) {
    return read(prefixed(path), subject);
  }

  /**
   * @param query ends in ? or &amp;
   */
  List<JsonNode> getAll(String query, String field, String subject) {
    List<JsonNode> items = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    String token = "";
    while (seen.add(token)) {
      JsonNode page = get(query + "pageToken=" + JsonHttp.encode(token), subject);
      page.path(field).forEach(items::add);
      token = page.path("next-page-token").asText("");
    }
    return items;
  }

  /** Signs the request now, so that sending it is the only thing left that can fail. */
  Runnable preparePost(String path, String json, String subject) {
    HttpRequest request =
        request(prefixed(path))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(json))
            .build();
    return () -> http.send(request, subject);
  }

  private JsonNode read(String path, String subject) {
    HttpRequest request = request(path).build();
    try {
      return http.send(request, subject);
    } catch (RemoteException e) {
      if ((e.status() != Server.UNAUTHORIZED && e.status() != Server.TOKEN_EXPIRED)
          || !tokens.discard()) {
        throw e;
      }
      return http.send(request(path).build(), subject);
    }
  }

  private String prefixed(String path) {
    String prefix = config().getOrDefault("prefix", "").replace("|", "%7C").replace(" ", "%20");
    return prefix.isEmpty() ? path : prefix + "/" + path;
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(link.require(Setting.URI) + "/v1/" + path))
            .header("Accept", "application/json")
            .header("X-Iceberg-Access-Delegation", "vended-credentials");
    tokens.current().ifPresent(token -> request.header("Authorization", "Bearer " + token));
    return request;
  }
}
