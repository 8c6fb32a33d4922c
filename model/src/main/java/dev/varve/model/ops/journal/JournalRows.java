package dev.varve.model.ops.journal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Split;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The journal's entries as a table. A field that an entry lacks is null. */
final class JournalRows {
  static final List<String> COUNTS =
      List.of("rows_before", "rows_after", "rows_removed", "rows_changed", "rows_added");
  static final String EXACT = "rows_exact";

  private static final Schema SCHEMA = schema();

  private JournalRows() {}

  static Relation of(List<JsonNode> entries) {
    return Relation.of(
        SCHEMA,
        List.of(
            Split.of(
                entries.size(),
                (wanted, skip) ->
                    RowCursor.of(
                        entries.stream().skip(skip).map(entry -> row(entry, wanted)).toList()))));
  }

  private static List<@Nullable Object> row(JsonNode entry, List<Field> columns) {
    return columns.stream().<@Nullable Object>map(column -> value(entry, column)).toList();
  }

  private static @Nullable Object value(JsonNode entry, Field column) {
    JsonNode value = entry.path(column.name());
    if (column.type() instanceof DataType.Timestamp) {
      return Instant.ofEpochMilli(entry.path("timestamp_ms").asLong());
    }
    if (column.type().isNumeric()) {
      return value.isIntegralNumber() ? (Object) value.asLong() : null;
    }
    if (column.type().is(DataType.Kind.BOOLEAN)) {
      return value.isBoolean() ? (Object) value.asBoolean() : null;
    }
    return value.textValue();
  }

  private static Schema schema() {
    List<Field> columns = new ArrayList<>();
    BiConsumer<DataType, List<String>> add =
        (type, names) -> names.forEach(name -> columns.add(Field.of(columns.size(), name, type)));
    add.accept(new DataType.Timestamp("timestamptz", true, false), List.of("when"));
    add.accept(DataType.Simple.STRING, List.of("table", "action", "outcome", "reason"));
    add.accept(DataType.Simple.LONG, COUNTS);
    add.accept(DataType.Simple.BOOLEAN, List.of(EXACT));
    add.accept(
        DataType.Simple.STRING, List.of("statement", "who", "branch", "from", "to", "problem"));
    return new Schema(columns, Set.of());
  }
}
