package dev.varve.model.ops.findings.rules;

import static java.util.Objects.requireNonNull;

import dev.varve.model.ops.findings.summary.Leaf;
import dev.varve.model.ops.findings.summary.Sample;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One leaf's values in a sample, with the figures that rules ask for again and again. */
public final class Column {
  private static final Pattern CODE =
      Pattern.compile("(?i)(.*[_. ])?(id|key|code|no|type|status|zip|year)|.*[a-z](Id|Key|Code)");

  private final Sample sample;
  private final Sample.Cells cells;
  private final Map<Object, Object> figures = new HashMap<>();

  Column(Sample sample, Sample.Cells cells) {
    this.sample = sample;
    this.cells = cells;
  }

  Leaf leaf() {
    return cells.leaf();
  }

  Sample sample() {
    return sample;
  }

  boolean is(Leaf.Kind kind) {
    return leaf().kind() == kind;
  }

  /** A number that names something rather than measures it. */
  boolean isCode() {
    return is(Leaf.Kind.NUMBER) && CODE.matcher(leaf().name()).matches();
  }

  int size() {
    return cells.values().length;
  }

  /** Among all rows, and not only the sample's. */
  long nulls() {
    return cells.nulls();
  }

  /** NaN for null. */
  double number(int row) {
    return cells.values()[row];
  }

  boolean has(int row) {
    return !Double.isNaN(number(row));
  }

  /** A String or a Double; null for null. */
  @Nullable Object value(int row) {
    return !has(row)
        ? null
        : is(Leaf.Kind.TEXT) ? cells.words().get((int) number(row)) : (Object) number(row);
  }

  /** The values that are not null, rising. */
  double[] sorted() {
    return remembered(
        "sorted",
        () ->
            Arrays.stream(cells.values()).filter(value -> !Double.isNaN(value)).sorted().toArray());
  }

  int filled() {
    return sorted().length;
  }

  double quantile(double share) {
    return Stats.quantile(sorted(), share);
  }

  /** How many rows have each value, the commonest first. */
  Map<Object, Integer> counts() {
    return remembered(
        "counts",
        () -> {
          Map<Object, Integer> counts = new LinkedHashMap<>();
          IntStream.range(0, size())
              .filter(this::has)
              .forEach(row -> counts.merge(requireNonNull(value(row)), 1, Integer::sum));
          Map<Object, Integer> ordered = new LinkedHashMap<>();
          counts.entrySet().stream()
              .sorted(Map.Entry.<Object, Integer>comparingByValue().reversed())
              .forEach(entry -> ordered.put(entry.getKey(), entry.getValue()));
          return ordered;
        });
  }

  /** Among the rows that are not null. */
  Share shareOf(Predicate<Object> test) {
    return new Share(
        counts().entrySet().stream()
            .filter(entry -> test.test(entry.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum(),
        filled());
  }

  Share shareOfValue(Object value) {
    return new Share(counts().getOrDefault(value, 0), filled());
  }

  IntPredicate rowsWhere(Predicate<Object> test) {
    return row -> has(row) && test.test(requireNonNull(value(row)));
  }

  /** Each later commit asks for the same figures of this one. A key stands for one type. */
  @SuppressWarnings("unchecked")
  <T> T remembered(Object key, Supplier<T> figure) {
    Object known = figures.get(key);
    if (known == null) {
      known = figure.get();
      figures.put(key, known);
    }
    return (T) known;
  }

  /** Frees the figures of a commit that no baseline reaches any more. */
  void forget() {
    figures.clear();
  }
}
