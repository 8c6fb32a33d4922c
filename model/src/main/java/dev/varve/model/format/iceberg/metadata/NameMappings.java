package dev.varve.model.format.iceberg.metadata;

import dev.varve.model.net.RemoteException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The name mapping, by which files without field ids are read. A table has only one, and a column
 * that takes over an old name takes it there too, so an older schema needs its names handed back.
 */
public final class NameMappings {
  private static final Logger LOG = LoggerFactory.getLogger(NameMappings.class);

  private final TableMetadata metadata;
  private final Schema schema;

  private NameMappings(TableMetadata metadata, Schema schema) {
    this.metadata = metadata;
    this.schema = schema;
  }

  /** The table's own, as it would be had this schema stayed current. */
  public static Optional<NameMapping> under(Schema schema, TableMetadata metadata) {
    return of(metadata)
        .map(
            mapping ->
                schema.sameSchema(metadata.schema())
                    ? mapping
                    : NameMapping.of(
                        new NameMappings(metadata, schema).level(mapping.asMappedFields(), null)));
  }

  /** The mapping in the earliest metadata file that is left from this time on, if that had one. */
  public static Optional<NameMapping> recordedAt(long timeMillis, TableState state) {
    try {
      return state.metadata().previousFiles().stream()
          .filter(entry -> entry.timestampMillis() >= timeMillis)
          .findFirst()
          .flatMap(entry -> of(TableMetadataParser.read(state.io(), entry.file())));
    } catch (RuntimeException e) {
      RemoteException.rethrowIfBehind(e);
      LOG.debug("An earlier metadata file is gone", e);
      return Optional.empty();
    }
  }

  private static Optional<NameMapping> of(TableMetadata metadata) {
    return Optional.ofNullable(metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
        .map(NameMappingParser::fromJson);
  }

  private MappedFields level(MappedFields mapped, @Nullable Integer parent) {
    List<MappedField> entries = new ArrayList<>(mapped.fields());
    Map<String, Integer> owners = owners(mapped, parent);
    MappedFields fresh = MappingUtil.create(new Schema(fields(schema, parent))).asMappedFields();
    owners.values().stream()
        .distinct()
        .filter(id -> mapped.field(id) == null && fresh.field(id) != null)
        .forEach(id -> entries.add(fresh.field(id)));
    return MappedFields.of(
        entries.stream()
            .map(
                entry -> {
                  Set<String> names = new LinkedHashSet<>(entry.names());
                  names.removeAll(owners.keySet());
                  owners.forEach(
                      (name, id) -> {
                        if (id.equals(entry.id())) {
                          names.add(name);
                        }
                      });
                  return MappedField.of(
                      entry.id(),
                      names,
                      entry.id() == null || entry.nestedMapping() == null
                          ? entry.nestedMapping()
                          : level(entry.nestedMapping(), entry.id()));
                })
            .toList());
  }

  /**
   * The names that a change of the schema took away, and whose they were. Other aliases stay put.
   */
  private Map<String, Integer> owners(MappedFields mapped, @Nullable Integer parent) {
    Map<String, Integer> owners = new LinkedHashMap<>();
    Set<List<Object>> everNamed = new HashSet<>();
    for (Schema past :
        metadata.schemas().stream().sorted(Comparator.comparingInt(Schema::schemaId)).toList()) {
      for (Types.NestedField field : fields(past, parent)) {
        everNamed.add(List.of(field.name(), field.fieldId()));
        if (past.schemaId() < schema.schemaId() && mapped.id(field.name()) != null) {
          owners.put(field.name(), field.fieldId());
        }
      }
    }
    for (Types.NestedField field : fields(schema, parent)) {
      Types.NestedField now = metadata.schema().findField(field.fieldId());
      if (now == null || !now.name().equals(field.name()) || mapped.id(field.name()) != null) {
        owners.put(field.name(), field.fieldId());
      }
    }
    owners
        .entrySet()
        .removeIf(
            owner -> {
              Integer holder = mapped.id(owner.getKey());
              return schema.findField(owner.getValue()) == null
                  || (holder != null
                      && (holder.equals(owner.getValue())
                          || !everNamed.contains(List.of(owner.getKey(), holder))));
            });
    return owners;
  }

  private static List<Types.NestedField> fields(Schema schema, @Nullable Integer parent) {
    if (parent == null) {
      return schema.columns();
    }
    Type type = schema.findType(parent);
    return type != null && type.isNestedType() ? type.asNestedType().fields() : List.of();
  }
}
