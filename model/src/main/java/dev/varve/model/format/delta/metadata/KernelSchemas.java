package dev.varve.model.format.delta.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.varve.model.types.DataType;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.internal.util.ColumnMapping;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Kernel refuses a whole schema for one type or one piece of field metadata that it does not know.
 * It gets one of the same shape without those. The text, which a rollback writes, stays as it was.
 */
public final class KernelSchemas {
  private static final Set<String> NEEDED_METADATA =
      Set.of(
          ColumnMapping.COLUMN_MAPPING_ID_KEY,
          ColumnMapping.COLUMN_MAPPING_PHYSICAL_NAME_KEY,
          "delta.typeChanges");

  /** No column reaches these, and neither does {@link FieldIds}. */
  private int spareId = Integer.MAX_VALUE / 2;

  private KernelSchemas() {}

  /** Empty if Kernel takes it as it is. */
  public static Optional<Metadata> simplified(Metadata metadata) {
    try {
      metadata.getSchema();
      return Optional.empty();
    } catch (RuntimeException unknownToKernel) {
      return Optional.of(
          new Metadata(
              metadata.getId(),
              metadata.getName(),
              metadata.getDescription(),
              metadata.getFormat(),
              metadata.getSchemaString(),
              DataTypeJsonSerDe.deserializeStructType(
                  new KernelSchemas().simplified(parse(metadata.getSchemaString())).toString()),
              metadata.getPartitionColumns(),
              metadata.getCreatedTime(),
              metadata.getConfigurationMapValue()));
    }
  }

  private JsonNode simplified(JsonNode type) {
    if (type.isTextual()) {
      DataType flat = DeltaSchemas.flat(type.asText());
      return flat.is(DataType.Kind.UNKNOWN)
          ? TextNode.valueOf("boolean")
          : flat.is(DataType.Kind.STRING) ? TextNode.valueOf("string") : type;
    }
    if (type.path("type").asText().equals("udt")) {
      return simplified(type.path("sqlType"));
    }
    ObjectNode simple = type.deepCopy();
    Stream.of("elementType", "keyType", "valueType")
        .filter(type::has)
        .forEach(inner -> simple.set(inner, simplified(type.get(inner))));
    for (JsonNode field : simple.path("fields")) {
      ((ObjectNode) field).set("type", simplified(field.path("type")));
      ObjectNode metadata = field.withObjectProperty("metadata").retain(NEEDED_METADATA);
      // Column mapping passes over the inside of a user-defined type, and Kernel does not.
      metadata.putIfAbsent(ColumnMapping.COLUMN_MAPPING_PHYSICAL_NAME_KEY, field.path("name"));
      metadata.putIfAbsent(ColumnMapping.COLUMN_MAPPING_ID_KEY, IntNode.valueOf(spareId++));
    }
    return simple;
  }

  private static JsonNode parse(String schema) {
    try {
      return Commit.JSON.readTree(schema);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
