package dev.varve.model.ops.findings.rules;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Small statistics. Each is NaN for no values. */
final class Stats {
  private Stats() {}

  static double quantile(double[] sorted, double share) {
    return sorted.length == 0 ? Double.NaN : sorted[(int) Math.round(share * (sorted.length - 1))];
  }

  static double median(DoubleStream values) {
    return quantile(values.sorted().toArray(), 0.5);
  }

  /** The standard deviation as the middle of the values has it, or as their ends do if more. */
  static double spread(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return Math.max(
        (quantile(sorted, 0.75) - quantile(sorted, 0.25)) / 1.35,
        (quantile(sorted, 1) - quantile(sorted, 0)) / 5);
  }
}
