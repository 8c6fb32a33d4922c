package dev.varve.model.types;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the fields of one table's schema the ids of their namesakes in another table's. */
public final class NameMatch {
  /** Below any id that a format gives, or that Varve derives from a name. */
  private static final int FIRST_LONE_ID = Integer.MIN_VALUE + 1;

  private final Map<Integer, Integer> ids = new HashMap<>();
  private final Schema schema;
  private int nextLoneId = FIRST_LONE_ID;

  public NameMatch(Schema own, Schema other) {
    List<Field> columns = fields(own.columns(), other.columns());
    this.schema = new Schema(columns, own.keyIds().stream().map(this::idOf).collect(toSet()));
  }

  /** The first schema, in its own order and names. A field without a namesake has a new id. */
  public Schema schema() {
    return schema;
  }

  /** What has become of an id of the first schema. */
  public int idOf(int ownId) {
    return ids.getOrDefault(ownId, Integer.MIN_VALUE);
  }

  private List<Field> fields(List<Field> own, List<Field> others) {
    Map<String, List<Field>> ours = byFoldedName(own);
    Map<String, List<Field>> theirs = byFoldedName(others);
    List<Field> matched = new ArrayList<>();
    for (Field field : own) {
      List<Field> alike = theirs.getOrDefault(folded(field), List.of());
      boolean unambiguous = alike.size() == 1 && ours.getOrDefault(folded(field), own).size() == 1;
      matched.add(
          field(
              field,
              alike.stream()
                  .filter(other -> unambiguous || other.name().equals(field.name()))
                  .findFirst()
                  .orElse(null)));
    }
    return matched;
  }

  private Field field(Field own, @Nullable Field namesake) {
    int id = namesake == null ? nextLoneId++ : namesake.id();
    ids.put(own.id(), id);
    return new Field(
        id,
        own.name(),
        namesake == null ? own.type() : type(own.type(), namesake.type()),
        own.nullable(),
        own.comment(),
        own.initialDefault(),
        own.writeDefault());
  }

  private DataType type(DataType own, DataType other) {
    if (own instanceof DataType.Struct struct) {
      return new DataType.Struct(
          fields(struct.fields(), other instanceof DataType.Struct ? other.children() : List.of()));
    }
    if (own instanceof DataType.ListOf list) {
      return new DataType.ListOf(
          field(list.element(), other instanceof DataType.ListOf like ? like.element() : null));
    }
    if (own instanceof DataType.MapOf map) {
      return new DataType.MapOf(
          field(map.key(), other instanceof DataType.MapOf like ? like.key() : null),
          field(map.value(), other instanceof DataType.MapOf like ? like.value() : null));
    }
    return TypeNames.beside(own, other);
  }

  private static Map<String, List<Field>> byFoldedName(List<Field> fields) {
    return fields.stream().collect(groupingBy(NameMatch::folded));
  }

  private static String folded(Field field) {
    return field.name().toLowerCase(Locale.ROOT);
  }
}
