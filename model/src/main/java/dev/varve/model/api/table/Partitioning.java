package dev.varve.model.api.table;

import static java.util.stream.Collectors.joining;

import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a version's newest files are partitioned.
 *
 * @param terms such as "day(placed_at)"; empty for an unpartitioned table
 * @param identity equal for two partitionings that differ only in a renamed column
 * @param sources how each term follows from a row
 */
public record Partitioning(
    List<String> terms, List<String> identity, List<Partitioning.Source> sources) {
  public static final Partitioning NONE = new Partitioning(List.of(), List.of(), List.of());

  /** A field, and the partition value that each of its values other than null gives. */
  public record Source(int fieldId, Function<Object, String> transform) {}

  /** By the values of these columns, as they are. */
  public static Partitioning by(List<Field> columns) {
    return new Partitioning(
        columns.stream().map(Field::name).toList(),
        columns.stream().map(column -> String.valueOf(column.id())).toList(),
        columns.stream()
            .map(column -> new Source(column.id(), value -> ValueText.plain(column.type(), value)))
            .toList());
  }

  /** Empty unless the schema has every source as a column. */
  public Optional<List<@Nullable String>> valuesOf(
      Schema schema, Function<Field, @Nullable Object> row) {
    List<@Nullable String> values = new ArrayList<>();
    for (Source source : sources) {
      Optional<Field> column = schema.find(source.fieldId());
      if (column.isEmpty()) {
        return Optional.empty();
      }
      Object value = row.apply(column.get());
      values.add(value == null ? null : source.transform().apply(value));
    }
    return Optional.of(values);
  }

  /** "country = FR, day(placed_at) = 2026-03-11". */
  public String describe(List<@Nullable String> values) {
    return IntStream.range(0, terms.size())
        .mapToObj(i -> terms.get(i) + " = " + values.get(i))
        .collect(joining(", "));
  }

  @Override
  public String toString() {
    return terms.isEmpty() ? "unpartitioned" : String.join(", ", terms);
  }
}
