package dev.varve.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.model.net.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ProgressLineTest {
  @Test
  @Timeout(30)
  void itShowsOnATerminalAndMakesWayForOutput() throws IOException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    new ProgressLine(file, descriptor -> false).start();
    ProgressLine line = new ProgressLine(screen, descriptor -> true);

    line.start().advance(1234);
    while (screen.size() == 0) {
      Server.pause(Duration.ofMillis(50));
    }
    line.clearing(screen, true).write("result".getBytes(UTF_8));
    line.end();

    assertThat(screen.toString(UTF_8))
        .matches("(?s).*Working: \\d+ s, 1,234 rows read\r +\rresult");
    assertThat(file.size()).isZero();
  }
}
