package dev.varve.model.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;

/** Stands between Varve and SeaweedFS. It keeps the Host header, which is signed. */
public final class Wire extends Loopback {
  private static final CloseableHttpClient CLIENT =
      HttpClients.custom().disableAutomaticRetries().disableContentCompression().build();

  public static Answer error(int status, String code) {
    return Answer.of(
        status, "<Error><Code>" + code + "</Code><Message>" + code + "</Message></Error>");
  }

  @Override
  protected Answer answer(Request request) {
    BasicClassicHttpRequest copy =
        new BasicClassicHttpRequest(request.method(), null, null, request.target());
    request.headers().forEach(copy::setHeader);
    Stream.of("Content-Length", "Expect").forEach(copy::removeHeaders);
    if (request.method().equals("PUT")) {
      copy.setEntity(new ByteArrayEntity(request.body(), null));
    }
    try {
      return CLIENT.execute(
          HttpHost.create(Seaweed.endpoint()),
          copy,
          response -> {
            Map<String, String> headers = new HashMap<>();
            Stream.of(response.getHeaders())
                .filter(header -> !header.getName().equals("Transfer-Encoding"))
                .forEach(header -> headers.put(header.getName(), header.getValue()));
            return new Answer(
                response.getCode(),
                headers,
                response.getEntity() == null
                    ? new byte[0]
                    : EntityUtils.toByteArray(response.getEntity()));
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
