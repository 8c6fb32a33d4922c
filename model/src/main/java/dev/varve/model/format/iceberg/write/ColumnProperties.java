package dev.varve.model.format.iceberg.write;

import dev.varve.model.format.iceberg.metadata.NameMappings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * The table properties that name columns. Iceberg keeps no history of them, so they follow the
 * field ids.
 */
final class ColumnProperties {
  private static final Pattern OF_ONE_COLUMN =
      Pattern.compile("(?s)(write\\.(?:metadata\\.metrics|parquet\\.[a-z-]+)\\.column\\.)(.+)");

  private ColumnProperties() {}

  /**
   * All properties, as they must be under this schema. The library rejects any later change of them
   * while a metrics setting names a missing column.
   */
  static Map<String, String> under(Schema schema, TableMetadata base) {
    Map<String, String> properties = new TreeMap<>();
    Map<String, String> renamed = new TreeMap<>();
    base.properties()
        .forEach(
            (key, value) -> {
              Matcher column = OF_ONE_COLUMN.matcher(key);
              if (column.matches()) {
                nameUnder(schema, base.schema(), column.group(2))
                    .ifPresent(
                        name ->
                            (name.equals(column.group(2)) ? properties : renamed)
                                .put(column.group(1) + name, value));
              } else {
                properties.put(key, value);
              }
            });
    properties.putAll(renamed);
    if (!schema.sameSchema(base.schema())) {
      properties.computeIfPresent(
          TableProperties.ORC_BLOOM_FILTER_COLUMNS,
          (key, names) -> listUnder(schema, base.schema(), names));
    }
    NameMappings.under(schema, base)
        .filter(
            mapping ->
                !mapping
                    .asMappedFields()
                    .equals(NameMappings.under(base.schema(), base).orElseThrow().asMappedFields()))
        .ifPresent(
            mapping ->
                properties.put(
                    TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(mapping)));
    return properties;
  }

  /** Less the metrics settings of columns that the schema lacks. */
  static Map<String, String> fitting(Schema schema, Map<String, String> properties) {
    Map<String, String> fitting = new TreeMap<>(properties);
    fitting
        .keySet()
        .removeIf(
            key ->
                key.startsWith(TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX)
                    && schema.findField(
                            key.substring(TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX.length()))
                        == null);
    return fitting;
  }

  private static @Nullable String listUnder(Schema schema, Schema now, String names) {
    List<String> before = Arrays.stream(names.split(",", -1)).map(String::strip).toList();
    List<String> after =
        before.stream().flatMap(name -> nameUnder(schema, now, name).stream()).toList();
    return after.equals(before) ? names : after.isEmpty() ? null : String.join(",", after);
  }

  /** A name that is not the table's now may have been left behind by the column that comes back. */
  private static Optional<String> nameUnder(Schema schema, Schema now, String name) {
    Types.NestedField field = now.findField(name);
    return field == null
        ? Optional.of(name).filter(known -> schema.findField(known) != null)
        : Optional.ofNullable(schema.findColumnName(field.fieldId()));
  }
}
