package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.types.SchemaChange;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pieces of JSON that several commands print. */
final class Json {
  private Json() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static ArrayNode strings(Collection<?> items) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    items.forEach(item -> array.add(item.toString()));
    return array;
  }

  /** Ids are strings, since JSON readers round numbers of their size. */
  static @Nullable String id(@Nullable Snapshot snapshot) {
    return snapshot == null ? null : snapshot.id().toString();
  }

  static ArrayNode schemaChanges(List<SchemaChange> changes) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    for (SchemaChange change : changes) {
      ObjectNode entry =
          array.addObject().put("change", change.kind().label()).put("path", change.path());
      putIfPresent(entry, "from", change.from());
      putIfPresent(entry, "to", change.to());
    }
    return array;
  }

  static void putIfPresent(ObjectNode object, String key, @Nullable String value) {
    if (value != null) {
      object.put(key, value);
    }
  }
}
