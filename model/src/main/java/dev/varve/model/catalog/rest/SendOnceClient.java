package dev.varve.model.catalog.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.VarveException;
import dev.varve.model.net.RemoteException;
import dev.varve.model.net.Server;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.rest.BaseHTTPClient;
import org.apache.iceberg.rest.HTTPHeaders;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.ImmutableHTTPRequest;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTRequest;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.auth.AuthSession;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ListNamespacesResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.jspecify.annotations.Nullable;

/**
 * The transport under Iceberg's REST catalog. The library's own repeats a commit after some
 * failures, and waits as long as a server tells it to. Failures are {@link RemoteException}s.
 */
final class SendOnceClient extends BaseHTTPClient {
  /** A server may not choose classes to load, nor how Varve reads or what it reports. */
  private static final Pattern NOT_THE_SERVERS =
      Pattern.compile(
          ".*-impl|snapshot-loading-mode|scan-planning-mode|rest-metrics-reporting-enabled");

  private static final String NEXT_PAGE = "next-page-token";

  private final URI base;
  private final JsonHttp http;
  private final BearerTokens tokens;

  SendOnceClient(URI base, JsonHttp http, BearerTokens tokens) {
    this.base = base;
    this.http = http;
    this.tokens = tokens;
  }

  /** Signs the request now, so that sending it is the only thing left that can fail. */
  Runnable preparePost(String path, RESTRequest body, String subject) {
    HttpRequest request =
        signed(buildRequest(HTTPRequest.HTTPMethod.POST, path, Map.of(), Map.of(), body));
    return () -> http.send(request, subject);
  }

  /** It signs in by itself. */
  @Override
  public RESTClient withAuthSession(AuthSession session) {
    return this;
  }

  @Override
  public void close() {}

  @Override
  protected HTTPRequest buildRequest(
      HTTPRequest.HTTPMethod method,
      String path,
      @Nullable Map<String, String> query,
      @Nullable Map<String, String> headers,
      @Nullable Object body) {
    // Some servers give a prefix that is not encoded.
    return ImmutableHTTPRequest.builder()
        .baseUri(base)
        .method(method)
        .path(path.replace("|", "%7C").replace(" ", "%20"))
        .queryParameters(requireNonNullElse(query, Map.of()))
        .headers(HTTPHeaders.of(requireNonNullElse(headers, Map.<String, String>of())))
        .body(body)
        .build();
  }

  @Override
  protected <T extends RESTResponse> T execute(
      HTTPRequest request,
      Class<T> type,
      Consumer<ErrorResponse> errors,
      Consumer<Map<String, String>> headers) {
    if (request.method() != HTTPRequest.HTTPMethod.GET) {
      throw new IllegalStateException("Only a prepared request may write");
    }
    ObjectNode answer = read(request, subjectOf(request, type));
    if (type == ConfigResponse.class) {
      Stream.of("defaults", "overrides")
          .forEach(key -> answer.set(key, settings(answer.path(key))));
    }
    if (type == LoadTableResponse.class) {
      answer.set("config", settings(answer.path("config")));
    }
    // The library would ask for the same page for ever.
    if (List.of("", request.queryParameters().getOrDefault("pageToken", ""))
        .contains(answer.path(NEXT_PAGE).asText(""))) {
      answer.remove(NEXT_PAGE);
    }
    try {
      return request.mapper().treeToValue(answer, type);
    } catch (JsonProcessingException | RuntimeException e) {
      throw VarveException.explain(
          e,
          "Cannot read what the catalog says of " + subjectOf(request, type),
          "It may use something that Varve cannot read.");
    }
  }

  private ObjectNode read(HTTPRequest request, String subject) {
    HttpRequest first = signed(request);
    try {
      return http.send(first, subject);
    } catch (RemoteException e) {
      if ((e.status() != Server.UNAUTHORIZED && e.status() != Server.TOKEN_EXPIRED)
          || !tokens.discard()) {
        throw e;
      }
      return http.send(signed(request), subject);
    }
  }

  private HttpRequest signed(HTTPRequest request) {
    HttpRequest.Builder signed =
        HttpRequest.newBuilder(request.requestUri())
            .header("Accept", "application/json")
            .header("X-Iceberg-Access-Delegation", "vended-credentials");
    tokens.current().ifPresent(token -> signed.header("Authorization", "Bearer " + token));
    Optional.ofNullable(request.encodedBody())
        .ifPresent(
            body ->
                signed
                    .header("Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(body)));
    return signed.build();
  }

  /** The library takes only text. */
  private static ObjectNode settings(JsonNode given) {
    ObjectNode kept = JsonNodeFactory.instance.objectNode();
    given
        .propertyStream()
        .filter(
            setting ->
                !setting.getValue().isNull()
                    && !NOT_THE_SERVERS.matcher(setting.getKey()).matches())
        .forEach(setting -> kept.put(setting.getKey(), setting.getValue().asText()));
    return kept;
  }

  private static String subjectOf(HTTPRequest request, Class<?> type) {
    if (type == ConfigResponse.class) {
      return "an Iceberg catalog with that warehouse";
    }
    if (type == ListNamespacesResponse.class) {
      return "its namespaces";
    }
    String name = request.path().replaceFirst(".*?/namespaces/([^/]*)/tables", "$1");
    return (type == LoadTableResponse.class ? "the table " : "the namespace ")
        + RESTUtil.decodePathSegment(name.replace('/', '.')).replace('\u001f', '.');
  }
}
