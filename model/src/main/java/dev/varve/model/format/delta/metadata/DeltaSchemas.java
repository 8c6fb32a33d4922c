package dev.varve.model.format.delta.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.VarveException;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Translates the schemas of one table. A field is known by its physical name, which is its own name
 * until column mapping is switched on and stays the same from then on.
 */
public final class DeltaSchemas {
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+), *(-?\\d+)\\)");
  private static final Pattern CONTAINER =
      Pattern.compile("(?:array<|map<(\\w+(?:\\([\\d, ]+\\))?), ?)(.*)>");
  private static final int FIRST_OWN_ID = -10;

  private final Map<List<String>, Integer> ids = new HashMap<>();
  private final Set<Integer> taken = new HashSet<>();

  public Schema translate(JsonNode metadata) {
    try {
      boolean mapped =
          !metadata
              .at("/configuration/delta.columnMapping.mode")
              .asText("none")
              .equalsIgnoreCase("none");
      return new Schema(
              fields(
                  Commit.JSON.readTree(metadata.path("schemaString").asText()), List.of(), mapped),
              Set.of())
          .withinLimits();
    } catch (IOException e) {
      throw VarveException.explain(
          e, "A schema in the table's log is damaged", "Restore the commit from a backup.");
    }
  }

  private List<Field> fields(JsonNode struct, List<String> parent, boolean mapped) {
    return struct
        .path("fields")
        .valueStream()
        .map(
            field -> {
              JsonNode metadata = field.path("metadata");
              String name = field.path("name").asText();
              String declared = metadata.path("__CHAR_VARCHAR_TYPE_STRING").asText();
              List<String> path =
                  Stream.concat(
                          parent.stream(),
                          Stream.of(
                              mapped
                                  ? metadata.path("delta.columnMapping.physicalName").asText(name)
                                  : name))
                      .toList();
              return new Field(
                  idOf(path, metadata.path("delta.columnMapping.id").asInt(-1)),
                  name,
                  declaredAs(type(field.path("type"), path, mapped), declared),
                  field.path("nullable").asBoolean(true),
                  metadata.path("comment").textValue(),
                  null,
                  metadata.path("CURRENT_DEFAULT").textValue());
            })
        .toList();
  }

  /** Spark stores char(n) as string, and notes the declared type beside it. */
  private static DataType declaredAs(DataType type, String declared) {
    Matcher parts = CONTAINER.matcher(declared);
    if (parts.matches() && type instanceof DataType.ListOf list) {
      return new DataType.ListOf(declaredAs(list.element(), parts.group(2)));
    }
    if (parts.matches() && type instanceof DataType.MapOf map) {
      return new DataType.MapOf(
          declaredAs(map.key(), String.valueOf(parts.group(1))),
          declaredAs(map.value(), parts.group(2)));
    }
    return declared.matches("(var)?char\\(\\d+\\)")
        ? new DataType.Simple(declared, DataType.Kind.STRING)
        : type;
  }

  private static Field declaredAs(Field inner, String declared) {
    return new Field(
        inner.id(),
        inner.name(),
        declaredAs(inner.type(), declared),
        inner.nullable(),
        null,
        null,
        null);
  }

  /** The table's own id where it has one. Else one from the name, so that it survives a reload. */
  private int idOf(List<String> path, int mappedId) {
    return ids.computeIfAbsent(
        path,
        unused -> {
          int id =
              mappedId >= 0 && !taken.contains(mappedId)
                  ? mappedId
                  : FIRST_OWN_ID - Math.floorMod(path.hashCode(), 1 << 30);
          while (!taken.add(id)) {
            id--;
          }
          return id;
        });
  }

  private DataType type(JsonNode type, List<String> path, boolean mapped) {
    return switch (type.path("type").asText()) {
      case "struct" -> new DataType.Struct(fields(type, path, mapped));
      case "array" ->
          new DataType.ListOf(
              inner(
                  Field.ELEMENT_ID,
                  "element",
                  type,
                  type.path("containsNull").asBoolean(true),
                  path,
                  mapped));
      case "map" ->
          new DataType.MapOf(
              inner(Field.KEY_ID, "key", type, false, path, mapped),
              inner(
                  Field.VALUE_ID,
                  "value",
                  type,
                  type.path("valueContainsNull").asBoolean(true),
                  path,
                  mapped));
      case "udt" -> type(type.path("sqlType"), path, mapped);
      default -> flat(type.asText());
    };
  }

  private Field inner(
      int id,
      String name,
      JsonNode container,
      boolean nullable,
      List<String> parent,
      boolean mapped) {
    List<String> path = Stream.concat(parent.stream(), Stream.of(name)).toList();
    return new Field(
        id, name, type(container.path(name + "Type"), path, mapped), nullable, null, null, null);
  }

  public static DataType flat(String name) {
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return new DataType.Decimal(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    if (name.equals("decimal")) {
      return new DataType.Decimal(10, 0);
    }
    if (name.equals("timestamp") || name.equals("timestamp_ntz")) {
      return new DataType.Timestamp(name, name.equals("timestamp"), false);
    }
    return new DataType.Simple(
        name,
        switch (name.replaceFirst("\\(.*", "")) {
          case "boolean" -> DataType.Kind.BOOLEAN;
          case "byte", "short", "integer" -> DataType.Kind.INT;
          case "long" -> DataType.Kind.LONG;
          case "float" -> DataType.Kind.FLOAT;
          case "double" -> DataType.Kind.DOUBLE;
          case "string", "char", "varchar" -> DataType.Kind.STRING;
          case "binary", "geometry", "geography" -> DataType.Kind.BINARY;
          case "date" -> DataType.Kind.DATE;
          case "variant" -> DataType.Kind.VARIANT;

          default -> DataType.Kind.UNKNOWN;
        });
  }
}
