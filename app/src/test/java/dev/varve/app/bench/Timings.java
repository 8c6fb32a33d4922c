package dev.varve.app.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
