package dev.varve.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.Progress;
import dev.varve.model.types.ValueText;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;

/** Standard output, for the result alone, and standard error, for all else. Both are UTF-8. */
final class Terminal {
  private final OutputStream results;
  private final PrintWriter errors;
  private final OutputStream stderr;
  private final ProgressLine progressLine;
  private boolean readerHasLeft;
  private boolean jsonOnOneLine;

  Terminal(OutputStream stdout, OutputStream stderr, ProgressLine progressLine) {
    this.stderr = stderr;
    this.progressLine = progressLine;
    this.results =
        new BufferedOutputStream(new WatchedPipe(progressLine.clearing(stdout, true)), 1 << 16);
    this.errors =
        new PrintWriter(new OutputStreamWriter(progressLine.clearing(stderr, false), UTF_8), true);
  }

  /** For text that goes into a file. */
  static Terminal into(OutputStream file) {
    return new Terminal(
        file,
        OutputStream.nullOutputStream(),
        new ProgressLine(OutputStream.nullOutputStream(), descriptor -> false));
  }

  /** One whose results go to standard error too. */
  Terminal aside() {
    return new Terminal(stderr, stderr, progressLine);
  }

  /** For work that may be long. On a terminal it shows after a moment. */
  Progress progress() {
    return progressLine.start();
  }

  Terminal withJsonOnOneLine() {
    jsonOnOneLine = true;
    return this;
  }

  OutputStream results() {
    return results;
  }

  PrintWriter errors() {
    return errors;
  }

  /** Text from a table cannot steer the terminal through this. */
  void line(String text) {
    write(visible(text));
  }

  void error(String text) {
    text.lines().map(Terminal::visible).forEach(errors::println);
  }

  void json(JsonNode result) {
    write(ValueText.escapeDirection(jsonOnOneLine ? result.toString() : result.toPrettyString()));
  }

  static String visible(String text) {
    return ValueText.escapeDirection(ValueText.oneLine(text));
  }

  void flush() {
    try {
      results.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the output went to a program such as head, which has seen enough. */
  boolean readerHasLeft() {
    return readerHasLeft;
  }

  private void write(String line) {
    try {
      results.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class WatchedPipe extends FilterOutputStream {
    WatchedPipe(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        out.write(bytes, offset, length);
      } catch (IOException e) {
        readerHasLeft = String.valueOf(e.getMessage()).contains("pipe");
        throw e;
      }
    }
  }
}
