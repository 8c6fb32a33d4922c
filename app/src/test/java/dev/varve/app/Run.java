package dev.varve.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.app.cli.Cli;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One command line, run in this process. */
record Run(int status, String out, String err) {
  static final ObjectMapper JSON = new ObjectMapper();

  static final UserFolders FOLDERS =
      UserFolders.under(
          Path.of("target", "user-" + ProcessHandle.current().pid()).toAbsolutePath());

  static Run of(Object... args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words =
        Arrays.stream(args)
            .flatMap(arg -> arg instanceof List<?> list ? list.stream() : Stream.of(arg))
            .map(String::valueOf)
            .toArray(String[]::new);
    return new Run(Cli.run(words, out, err, FOLDERS), out.toString(UTF_8), err.toString(UTF_8));
  }

  JsonNode json() {
    assertThat(status).as(err).isZero();
    return parse(out);
  }

  List<JsonNode> jsonLines() {
    assertThat(status).as(err).isZero();
    return out.lines().map(Run::parse).toList();
  }

  static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
