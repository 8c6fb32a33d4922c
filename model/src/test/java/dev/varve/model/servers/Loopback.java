package dev.varve.model.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.varve.model.net.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** An HTTP server in this process, which notes every request and can be made to fail some. */
@SuppressWarnings("ArrayRecordComponent")
public abstract class Loopback implements AutoCloseable {
  /**
   * @param target the path and the query, still encoded
   */
  public record Request(String method, String target, Map<String, String> headers, byte[] body) {
    public String text() {
      return new String(body, UTF_8);
    }
  }

  public record Answer(int status, Map<String, String> headers, byte[] body) {
    public static Answer of(int status, Object body) {
      return new Answer(status, Map.of(), body.toString().getBytes(UTF_8));
    }

    /** For longer than any time-out in the tests. */
    public static Answer never() {
      Server.pause(Duration.ofSeconds(30));
      return of(500, "");
    }
  }

  /** Answers in the server's place, with or without asking it. */
  public interface Fault {
    Answer on(Request request, Real server);
  }

  public interface Real {
    Answer answer(Request request);
  }

  public final List<Request> requests = new CopyOnWriteArrayList<>();
  public final AtomicLong bytesSent = new AtomicLong();

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile Fault fault = (request, real) -> real.answer(request);

  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  protected Loopback() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  protected abstract Answer answer(Request request);

  public URI uri() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  public void fail(Predicate<Request> which, Fault how) {
    fault = (request, real) -> which.test(request) ? how.on(request, real) : real.answer(request);
  }

  public void mend() {
    fault = (request, real) -> real.answer(request);
  }

  public void forget() {
    requests.clear();
    bytesSent.set(0);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
    Request request =
        new Request(
            exchange.getRequestMethod(),
            exchange.getRequestURI().toString(),
            headers,
            exchange.getRequestBody().readAllBytes());
    requests.add(request);
    try (exchange) {
      Answer answer = fault.on(request, this::answer);
      answer.headers().forEach(exchange.getResponseHeaders()::set);
      boolean empty = answer.body().length == 0 || request.method().equals("HEAD");
      bytesSent.addAndGet(answer.body().length);
      exchange.sendResponseHeaders(answer.status(), empty ? -1 : answer.body().length);
      if (!empty) {
        exchange.getResponseBody().write(answer.body());
      }
    }
  }
}
