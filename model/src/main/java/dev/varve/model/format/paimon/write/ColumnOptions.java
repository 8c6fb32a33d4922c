package dev.varve.model.format.paimon.write;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;

/** The options that name columns, and so must go back when those do. */
record ColumnOptions(TableSchema now, TableSchema old) {
  static final String PER_COLUMN = "fields.";

  /** Their values are lists of columns. */
  private static final Pattern LISTS =
      Pattern.compile(
          "(bucket|upsert)-key|.*[.-](columns|field|ignore-fields)|schema\\.watermark\\.\\d+\\.rowtime");

  /** Of how one column is stored or indexed. The column is the first group. */
  private static final Pattern IN_KEY =
      Pattern.compile(
          "(?:parquet\\..*#|fields\\.(?=[^.]+\\.(?:stats-mode$|map\\.|pk-|index-type$)))([^.]+).*");

  private static final String SHREDDING = "variant.shreddingSchema";

  Map<String, String> restored() {
    Map<String, String> options = new HashMap<>(now.options());
    changed().forEach(key -> options.compute(key, (unused, value) -> old.options().get(key)));
    return options;
  }

  /** Those that differ between then and now, and go back. */
  Stream<String> changed() {
    return Stream.concat(old.options().keySet().stream(), now.options().keySet().stream())
        .distinct()
        .sorted()
        .filter(key -> !Objects.equals(old.options().get(key), now.options().get(key)))
        .filter(
            key ->
                bearsOnRows(key) || namesChangedColumn(key) || namesChangedColumn(leaderOf(key)));
  }

  /** Whether it can say how a column's values are merged. */
  static boolean bearsOnRows(String key) {
    return key.startsWith(PER_COLUMN) && !IN_KEY.matcher(key).matches();
  }

  /** Whether it has one meaning then and now, though a rename may have changed its text. */
  boolean meansTheSame(String key) {
    return meaning(old, key).equals(meaning(now, key));
  }

  private static List<?> meaning(TableSchema schema, String key) {
    return LISTS.matcher(key).matches()
        ? columnsOf(schema, key).map(name -> idOf(schema, name)).toList()
        : Stream.ofNullable(schema.options().get(key)).toList();
  }

  /** The option without which Paimon does not accept this one. */
  private static String leaderOf(String key) {
    return key.equals("record-level.expire-time")
        ? "record-level.time-field"
        : key.replaceFirst("^(file-index\\.[^.]+)\\..+\\..+", "$1.columns");
  }

  private boolean namesChangedColumn(String key) {
    return Stream.concat(columnsOf(old, key), columnsOf(now, key))
        .anyMatch(name -> !idOf(old, name).equals(idOf(now, name)));
  }

  private static Stream<String> columnsOf(TableSchema schema, String key) {
    String value = schema.options().get(key);
    if (value == null) {
      return Stream.empty();
    }
    if (key.equals(SHREDDING)) {
      return schema.fieldNames().stream().filter(name -> value.contains('"' + name + '"'));
    }
    Matcher inKey = IN_KEY.matcher(key);
    // A file index can name a map's entry, as in tags[colour].
    return LISTS.matcher(key).matches()
        ? Arrays.stream(value.split(",", -1)).map(name -> name.replaceFirst("\\[.*", "").strip())
        : inKey.matches() ? Stream.of(inKey.group(1)) : Stream.empty();
  }

  private static Optional<Integer> idOf(TableSchema schema, String name) {
    return schema.fields().stream()
        .filter(field -> field.name().equals(name))
        .map(DataField::id)
        .findFirst();
  }
}
