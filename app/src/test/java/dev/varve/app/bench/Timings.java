package dev.varve.app.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Some measurements of one thing, in milliseconds. */
final class Timings {
  interface Work {
    void run() throws Exception;
  }

  private final List<Double> millis = new ArrayList<>();

  static Timings of(int runs, Work work) throws Exception {
    Timings timings = new Timings();
    for (int i = 0; i < runs; i++) {
      long start = System.nanoTime();
      work.run();
      timings.add(System.nanoTime() - start);
    }
    return timings;
  }

  /**
   * Medians of works that take turns, after a round that is not counted, so that a busy spell of
   * the machine slows them alike.
   */
  static double[] inTurn(int runs, Work... works) throws Exception {
    List<Timings> timings = Stream.generate(Timings::new).limit(works.length).toList();
    for (int run = 0; run <= runs; run++) {
      for (int i = 0; i < works.length; i++) {
        Timings once = of(1, works[i]);
        if (run > 0) {
          timings.get(i).millis.addAll(once.millis);
        }
      }
    }
    return timings.stream().mapToDouble(Timings::median).toArray();
  }

  static void reportMemory(String table) throws IOException {
    report(
        table,
        "most resident memory so far",
        "%s",
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MB")
            .findFirst()
            .orElseThrow());
  }

  static void report(String table, String measure, String figures, Object... values) {
    System.out.println(
        "| "
            + table
            + " | "
            + measure
            + " | "
            + String.format(Locale.ROOT, figures, values)
            + " |");
  }

  synchronized void add(long nanos) {
    millis.add(nanos / 1e6);
  }

  double median() {
    return percentile(50);
  }

  /** By the nearest rank. */
  synchronized double percentile(int percent) {
    return millis.stream()
        .sorted()
        .skip(Math.max(0, (long) Math.ceil(millis.size() * percent / 100.0) - 1))
        .findFirst()
        .orElse(Double.NaN);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.0f ms, p95 %.0f", median(), percentile(95));
  }
}
