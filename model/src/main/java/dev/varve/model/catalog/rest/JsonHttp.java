package dev.varve.model.catalog.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.api.catalog.Link;
import dev.varve.model.net.RemoteException;
import dev.varve.model.net.Server;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.iceberg.util.JsonUtil;

/** Sends one request and gives its JSON. */
final class JsonHttp {
  private static final int ATTEMPTS = 3;
  private static final Duration PAUSE = Duration.ofMillis(400);

  private final Link link;
  private final Server server;
  private final HttpClient client;

  JsonHttp(Link link) {
    this.link = link;
    this.server = link.server();
    this.client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(server.timeout().dividedBy(2))
            .proxy(ProxySelector.getDefault())
            .build();
  }

  /** Only a GET is repeated, and only when the server is busy. */
  ObjectNode send(HttpRequest request, String subject) {
    for (int attempt = 1; ; attempt++) {
      HttpResponse<byte[]> response = exchange(request);
      int status = response.statusCode();
      Optional<ObjectNode> body = parse(response.body());
      if (status / 100 == 2) {
        return body.orElseThrow(
            () ->
                new RemoteException(
                    server.name() + " did not answer as an Iceberg catalog does.",
                    "Check its address.",
                    status,
                    RemoteException.Effect.UNKNOWN,
                    null));
      }
      boolean busy = status == Server.THROTTLED || status == HttpURLConnection.HTTP_UNAVAILABLE;
      if (!busy || !request.method().equals("GET") || attempt == ATTEMPTS) {
        String said =
            body.map(json -> json.at("/error/message").asText(json.path("error").asText("")))
                .orElse("");
        String token =
            request.headers().firstValue("Authorization").orElse("").replaceFirst("^Bearer ", "");
        RemoteException failure =
            server.answered(
                status,
                subject,
                link.withoutSecrets(token.isEmpty() ? said : said.replace(token, "(secret)")));
        // By this name a catalog says that it does not know the outcome itself.
        throw body.filter(
                    json -> json.at("/error/type").asText().equals("CommitStateUnknownException"))
                .isPresent()
            ? new RemoteException(
                failure.problem(), failure.remedy(), status, RemoteException.Effect.UNKNOWN, null)
            : failure;
      }
      Server.pause(PAUSE.multipliedBy(attempt));
    }
  }

  /** A request's own time-out would not cover its body. */
  private HttpResponse<byte[]> exchange(HttpRequest request) {
    CompletableFuture<HttpResponse<byte[]>> answer =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
    try {
      return answer.get(server.timeout().toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      answer.cancel(true);
      throw server.unanswered(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw server.unanswered(e);
    }
  }

  private static Optional<ObjectNode> parse(byte[] body) {
    try {
      return Optional.of(JsonUtil.mapper().readTree(body))
          .filter(JsonNode::isObject)
          .map(ObjectNode.class::cast);
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }
}
