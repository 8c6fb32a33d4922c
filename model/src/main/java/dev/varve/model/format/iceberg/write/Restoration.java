package dev.varve.model.format.iceberg.write;

import dev.varve.model.format.iceberg.metadata.IcebergMark;
import dev.varve.model.format.iceberg.metadata.IcebergSpecs;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * The table-wide settings after a rollback: its schema, and whatever else must change so that the
 * table stays writable under that schema.
 *
 * @param orphanedColumns fields that a partition spec uses and that the target's schema lacks
 */
record Restoration(
    Schema schema,
    PartitionSpec spec,
    SortOrder order,
    Map<String, String> properties,
    Set<Integer> orphanedColumns) {

  /** All branches share these settings, so a rollback on a branch leaves them alone. */
  static Restoration none(TableMetadata base) {
    return new Restoration(
        base.schema(), base.spec(), base.sortOrder(), base.properties(), Set.of());
  }

  static Restoration to(Schema target, TableMetadata base, boolean keepPartitionColumns) {
    Set<Integer> orphaned =
        base.specs().stream()
            .flatMap(spec -> IcebergSpecs.sourceIds(spec).stream())
            .filter(id -> target.findField(id) == null && base.schema().findField(id) != null)
            .collect(Collectors.toCollection(TreeSet::new));
    Schema schema =
        keepPartitionColumns && !orphaned.isEmpty()
            ? withOptional(target, TypeUtil.select(base.schema(), orphaned))
            : target;
    return fitting(
        schema,
        base,
        base.defaultSpecId(),
        base.defaultSortOrderId(),
        ColumnProperties.under(schema, base),
        orphaned);
  }

  /**
   * @param previousHeadSchema the schema of the snapshot that the rollback replaced
   */
  static Restoration undoing(IcebergMark mark, Schema previousHeadSchema, TableMetadata base) {
    Schema schema =
        mark.previousSchema() == null
            ? previousHeadSchema
            : SchemaParser.fromJson(mark.previousSchema());
    return fitting(
        schema,
        base,
        mark.previousSpecId(),
        mark.previousSortOrderId(),
        ColumnProperties.fitting(schema, mark.takenBack(base.properties())),
        Set.of());
  }

  TableMetadata.Builder applyTo(TableMetadata base) {
    TableMetadata.Builder builder = TableMetadata.buildFrom(base);
    if (!schema.sameSchema(base.schema())) {
      // By id where it is known, since the library would not accept every old schema as a new one.
      base.schemas().stream()
          .filter(schema::sameSchema)
          .findFirst()
          .ifPresentOrElse(
              known -> builder.setCurrentSchema(known.schemaId()),
              () -> builder.setCurrentSchema(schema, base.lastColumnId()));
    }
    if (base.specsById().containsValue(spec)) {
      builder.setDefaultPartitionSpec(spec.specId());
    } else {
      builder.setDefaultPartitionSpec(spec);
    }
    if (base.sortOrdersById().containsKey(order.orderId())) {
      builder.setDefaultSortOrder(order.orderId());
    } else {
      builder.setDefaultSortOrder(order);
    }
    return builder
        .removeProperties(lacking(base.properties(), properties))
        .setProperties(changed(properties, base.properties()));
  }

  /** Where the table has no name mapping any more, but had one at the target. */
  Restoration withNameMapping(NameMapping mapping) {
    Map<String, String> more = new TreeMap<>(properties);
    more.put(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(mapping));
    return new Restoration(schema, spec, order, more, orphanedColumns);
  }

  /** The properties that it removes or changes, with the values that they had. */
  Map<String, String> replacedProperties(TableMetadata base) {
    return changed(base.properties(), properties);
  }

  Set<String> addedProperties(TableMetadata base) {
    return lacking(properties, base.properties());
  }

  private static Map<String, String> changed(Map<String, String> one, Map<String, String> other) {
    Map<String, String> changed = new TreeMap<>(one);
    changed.entrySet().removeAll(other.entrySet());
    return changed;
  }

  private static Set<String> lacking(Map<String, String> one, Map<String, String> other) {
    Set<String> keys = new TreeSet<>(one.keySet());
    keys.removeAll(other.keySet());
    return keys;
  }

  private static Restoration fitting(
      Schema schema,
      TableMetadata base,
      int wantedSpec,
      int wantedOrder,
      Map<String, String> properties,
      Set<Integer> orphaned) {
    Stream<PartitionSpec> newestFirst =
        base.specs().stream().sorted(Comparator.comparingInt(PartitionSpec::specId).reversed());
    PartitionSpec spec =
        Stream.concat(Stream.ofNullable(base.spec(wantedSpec)), newestFirst)
            .filter(
                candidate ->
                    IcebergSpecs.sourceIds(candidate).stream()
                            .allMatch(id -> schema.findField(id) != null)
                        || candidate.isUnpartitioned())
            .findFirst()
            .orElse(PartitionSpec.unpartitioned());
    SortOrder order =
        Optional.ofNullable(base.sortOrdersById().get(wantedOrder))
            .filter(
                candidate ->
                    candidate.fields().stream()
                        .allMatch(field -> schema.findField(field.sourceId()) != null))
            .orElse(SortOrder.unsorted());
    return new Restoration(schema, spec, order, properties, orphaned);
  }

  private static Schema withOptional(Schema schema, Schema extra) {
    return new Schema(merged(schema.columns(), extra.columns()), schema.identifierFieldIds());
  }

  private static List<Types.NestedField> merged(
      List<Types.NestedField> fields, List<Types.NestedField> extra) {
    Map<Integer, Types.NestedField> byId = new LinkedHashMap<>();
    fields.forEach(field -> byId.put(field.fieldId(), field));
    for (Types.NestedField field : extra) {
      byId.merge(
          field.fieldId(),
          field.asOptional(),
          (present, added) ->
              Types.NestedField.from(present)
                  .ofType(
                      Types.StructType.of(
                          merged(
                              present.type().asStructType().fields(),
                              added.type().asStructType().fields())))
                  .build());
    }
    return List.copyOf(byId.values());
  }
}
