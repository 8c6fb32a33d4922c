package dev.varve.model.format.iceberg.metadata;

import dev.varve.model.api.table.Partitioning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Partition specs seen from a schema other than the current one. */
public final class IcebergSpecs {
  private IcebergSpecs() {}

  /**
   * The library binds every spec to the current schema, in which a source column can be gone or,
   * after a rollback, narrower than in the manifests. These are bound to the types of the version
   * read.
   */
  public static Map<Integer, PartitionSpec> forReading(TableMetadata metadata, Schema schema) {
    Map<Integer, PartitionSpec> specs = new HashMap<>();
    for (PartitionSpec spec : metadata.specs()) {
      // Made-up names cannot clash with those of partition fields.
      List<Types.NestedField> sources =
          sourceIds(spec).stream()
              .flatMap(
                  id ->
                      IcebergSchemas.having(Set.of(id), schema, metadata)
                          .map(
                              owner ->
                                  Types.NestedField.optional(
                                      id, "source of partition " + id, owner.findType(id)))
                          .stream())
              .toList();
      specs.put(
          spec.specId(),
          sources.size() == sourceIds(spec).size()
              ? spec.toUnbound().bind(new Schema(sources))
              : spec);
    }
    return specs;
  }

  public static Set<Integer> sourceIds(PartitionSpec spec) {
    return spec.fields().stream()
        .map(PartitionField::sourceId)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  public static Partitioning describe(PartitionSpec spec, Schema schema, TableMetadata metadata) {
    List<PartitionField> fields =
        spec.fields().stream().filter(field -> !field.transform().isVoid()).toList();
    List<String> terms =
        fields.stream()
            .map(
                field -> {
                  String column = columnName(field.sourceId(), schema, metadata);
                  return field.transform().isIdentity()
                      ? column
                      : field.transform() + "(" + column + ")";
                })
            .toList();
    return new Partitioning(
        terms,
        fields.stream().map(field -> field.transform() + " " + field.sourceId()).toList(),
        fields.stream()
            .map(
                field ->
                    new Partitioning.Source(
                        field.sourceId(),
                        value ->
                            partitionValue(
                                field.transform(), schema.findType(field.sourceId()), value)))
            .toList());
  }

  public static String columnName(int id, Schema schema, TableMetadata metadata) {
    return IcebergSchemas.having(Set.of(id), schema, metadata)
        .map(owner -> owner.findColumnName(id))
        .orElse("field " + id);
  }

  @SuppressWarnings("unchecked")
  private static String partitionValue(Transform<?, ?> any, Type type, Object value) {
    Transform<Object, Object> transform = (Transform<Object, Object>) any;
    return transform.toHumanString(
        type, transform.bind(type).apply(IcebergRecords.internal(type, value)));
  }
}
