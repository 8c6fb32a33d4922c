package dev.varve.model.format.delta.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.format.delta.metadata.Commit;
import dev.varve.model.format.delta.metadata.DeltaSchemas;
import dev.varve.model.format.parquet.FieldMapping;
import dev.varve.model.format.parquet.ParquetFile;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.roaringbitmap.RoaringBitmap;

/** What a checkpoint holds of its files beyond what Kernel reads. */
final class CheckpointAdds {
  private static final String PARSED = "stats_parsed";
  private static final DateTimeFormatter MILLIS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

  private CheckpointAdds() {}

  /** By path: its clusteringProvider, and as stats what it has only as a struct. */
  static Map<String, JsonNode> read(Path checkpoint, Set<String> paths, Progress progress)
      throws IOException {
    ParquetFile file = ParquetFile.open(checkpoint);
    GroupType stored = file.schema().getType("add").asGroupType();
    Field add =
        Field.of(
            0,
            "add",
            new DataType.Struct(
                fields(
                    Stream.of("path", "clusteringProvider", PARSED)
                        .filter(stored::containsField)
                        .map(stored::getType))));
    Map<String, JsonNode> adds = new HashMap<>();
    if (add.type().children().size() > 1) {
      file.rows(
              List.of(add),
              FieldMapping.BY_NAME,
              new RoaringBitmap(),
              0,
              progress,
              failure ->
                  VarveException.explain(
                      failure, "Cannot read " + checkpoint, "The checkpoint is damaged."))
          .drain(
              row -> {
                if (row.get(0) instanceof List<?> values && paths.contains(values.get(0))) {
                  ObjectNode json = (ObjectNode) json(add.type(), values);
                  Optional.ofNullable(json.remove(PARSED))
                      .filter(stats -> !stats.isEmpty())
                      .ifPresent(stats -> json.put("stats", stats.toString()));
                  adds.put(json.path("path").asText(), json);
                }
              });
    }
    return adds;
  }

  /** The types that the file itself declares, since the table's may have changed since. */
  private static List<Field> fields(Stream<Type> stored) {
    return stored
        .flatMap(type -> typeOf(type).map(known -> Field.of(0, type.getName(), known)).stream())
        .toList();
  }

  /** Empty for what statistics cannot spell. */
  private static Optional<DataType> typeOf(Type stored) {
    LogicalTypeAnnotation logical = stored.getLogicalTypeAnnotation();
    if (!stored.isPrimitive()) {
      return logical == null
          ? Optional.of(new DataType.Struct(fields(stored.asGroupType().getFields().stream())))
          : Optional.empty();
    }
    if (logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal) {
      return Optional.of(new DataType.Decimal(decimal.getPrecision(), decimal.getScale()));
    }
    if (logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
      return Optional.of(DeltaSchemas.flat(time.isAdjustedToUTC() ? "timestamp" : "timestamp_ntz"));
    }
    return Optional.ofNullable(
            switch (stored.asPrimitiveType().getPrimitiveTypeName()) {
              case BOOLEAN -> "boolean";
              case INT32, INT64 ->
                  LogicalTypeAnnotation.dateType().equals(logical) ? "date" : "long";
              case INT96 -> "timestamp";

              case FLOAT -> "float";
              case DOUBLE -> "double";
              case BINARY, FIXED_LEN_BYTE_ARRAY ->
                  LogicalTypeAnnotation.stringType().equals(logical) ? "string" : null;
            })
        .map(DeltaSchemas::flat);
  }

  /** The protocol has times cut to milliseconds. */
  private static JsonNode json(DataType type, Object value) {
    if (value instanceof List<?> values) {
      ObjectNode struct = Commit.JSON.createObjectNode();
      for (int i = 0; i < values.size(); i++) {
        Field field = type.children().get(i);
        if (values.get(i) != null) {
          struct.set(field.name(), json(field.type(), values.get(i)));
        }
      }
      return struct;
    }
    if (value instanceof Temporal time) {
      return TextNode.valueOf(
          time instanceof Instant instant
              ? MILLIS.format(instant.atOffset(ZoneOffset.UTC)) + "Z"
              : time instanceof LocalDateTime ? MILLIS.format(time) : time.toString());
    }
    return value instanceof BigDecimal
        ? Commit.JSON.getNodeFactory().rawValueNode(new RawValue(ValueText.plain(type, value)))
        : Commit.JSON.valueToTree(value);
  }
}
