package dev.varve.model.ops.diff;

import static java.util.stream.Collectors.joining;

import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The columns by which rows are matched. */
public final class Keys {
  private static final Pattern KEY_NAME =
      Pattern.compile("(?i:id|key|uuid|sku|.*_(id|key|uuid|no|number))|.*[a-z](Id|ID|Key)");

  private Keys() {}

  /** The table's own key, if both schemas have all of it as columns; else none. */
  public static Set<Integer> declared(Schema before, Schema after) {
    return Stream.of(after.keyIds(), before.keyIds())
        .filter(key -> !key.isEmpty() && isUsable(key, before, after))
        .findFirst()
        .orElse(Set.of());
  }

  public static boolean isUsable(Set<Integer> key, Schema before, Schema after) {
    return key.stream().allMatch(id -> before.find(id).isPresent() && after.find(id).isPresent());
  }

  /** A guess from the columns' names. */
  public static Optional<Field> suggested(Schema before, Schema after) {
    return SharedColumn.between(before, after).stream()
        .map(SharedColumn::field)
        .filter(
            column ->
                column.type().children().isEmpty() && KEY_NAME.matcher(column.name()).matches())
        .min(Comparator.comparing(column -> !column.name().equalsIgnoreCase("id")));
  }

  public static String names(Set<Integer> key, Schema schema) {
    return schema.columns().stream()
        .filter(column -> key.contains(column.id()))
        .map(Field::name)
        .collect(joining(", "));
  }
}
