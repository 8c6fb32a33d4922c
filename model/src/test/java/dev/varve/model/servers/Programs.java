package dev.varve.model.servers;

import dev.varve.model.net.Server;
import dev.varve.model.storage.SafeFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Starts the real servers that the profile "servers" needs, on loopback, for as long as this JVM
 * runs.
 */
final class Programs {
  private Programs() {}

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  static Process start(Path folder, List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }

  static void atExit(Path folder, Callable<Process> stop) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  try {
                    stop.call().waitFor();
                  } catch (Exception e) {
                    throw new IllegalStateException(e);
                  }
                  SafeFiles.discardTree(folder);
                }));
  }

  /** Tries until it works, and otherwise fails with the server's log. */
  static void await(Path folder, Callable<?> attempt) throws IOException {
    Instant deadline = Instant.now().plusSeconds(90);
    while (true) {
      try {
        attempt.call();
        return;
      } catch (Exception e) {
        if (Instant.now().isAfter(deadline)) {
          throw new IOException(Files.readString(folder.resolve("log")), e);
        }
        Server.pause(Duration.ofMillis(200));
      }
    }
  }
}
