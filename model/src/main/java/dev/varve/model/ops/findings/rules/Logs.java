package dev.varve.model.ops.findings.rules;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The logarithms of the sizes of some numbers, whose mean moves by just the factor that they do.
 */
record Logs(long count, long negatives, double sum, double squares) {
  static final Logs NONE = new Logs(0, 0, 0, 0);

  static Logs of(Column column) {
    return column.remembered(
        Logs.class,
        () -> Arrays.stream(column.sorted()).mapToObj(Logs::of).reduce(NONE, Logs::plus));
  }

  static Map<Object, Logs> bySlice(Column numbers, Column slices) {
    return numbers.remembered(
        slices,
        () -> {
          Map<Object, Logs> groups = new HashMap<>();
          IntStream.range(0, numbers.size())
              .filter(row -> numbers.has(row) && slices.has(row))
              .forEach(
                  row ->
                      groups.merge(
                          requireNonNull(slices.value(row)), of(numbers.number(row)), Logs::plus));
          return groups;
        });
  }

  private static Logs of(double value) {
    double log = Math.log(Math.abs(value));
    return value == 0 ? NONE : new Logs(1, value < 0 ? 1 : 0, log, log * log);
  }

  Logs plus(Logs other) {
    return new Logs(
        count + other.count, negatives + other.negatives, sum + other.sum, squares + other.squares);
  }

  Logs minus(Logs other) {
    return new Logs(
        count - other.count, negatives - other.negatives, sum - other.sum, squares - other.squares);
  }

  double mean() {
    return sum / (double) count;
  }

  double negativeShare() {
    return (double) negatives / (double) count;
  }

  double variance() {
    return Math.max(0, squares / (double) count - mean() * mean());
  }
}
