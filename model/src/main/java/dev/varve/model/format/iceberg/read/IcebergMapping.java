package dev.varve.model.format.iceberg.read;

import dev.varve.model.format.iceberg.metadata.IcebergValues;
import dev.varve.model.format.parquet.FieldMapping;
import dev.varve.model.types.Field;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Types;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds fields as the spec's column projection does: a partition value, else the field of that id
 * or mapped name, else a default.
 *
 * @param names null where the file has ids, or the table no name mapping
 */
record IcebergMapping(
    Schema schema, Map<Integer, ?> constants, boolean hasIds, @Nullable MappedFields names)
    implements FieldMapping {

  static IcebergMapping of(
      Schema schema, Map<Integer, ?> constants, GroupType file, @Nullable NameMapping mapping) {
    boolean hasIds = hasIds(file);
    return new IcebergMapping(
        schema, constants, hasIds, hasIds || mapping == null ? null : mapping.asMappedFields());
  }

  /** With neither ids nor a mapping, the library takes a column's index for its id. */
  @Override
  public Optional<Type> find(Field field, GroupType stored) {
    MappedFields mapped = names;
    if (constants.containsKey(field.id())) {
      return Optional.empty();
    }
    if (hasIds) {
      return FieldMapping.byId(field.id(), stored);
    }
    if (mapped != null) {
      return stored.getFields().stream()
          .filter(type -> Objects.equals(mapped.id(type.getName()), field.id()))
          .findFirst();
    }
    return stored instanceof MessageType
        ? stored.getFields().stream().skip(field.id() - 1L).findFirst()
        : FieldMapping.byName(field.name(), stored);
  }

  @Override
  public FieldMapping inside(Field field) {
    return names == null
        ? this
        : new IcebergMapping(
            schema,
            constants,
            hasIds,
            Optional.ofNullable(names.field(field.id()))
                .map(MappedField::nestedMapping)
                .orElse(MappedFields.of()));
  }

  @Override
  public @Nullable Object absent(Field field) {
    Types.NestedField known = schema.findField(field.id());
    if (constants.containsKey(field.id())) {
      return IcebergValues.convert(known.type(), constants.get(field.id()));
    }
    if (known.isRequired() && known.initialDefault() == null) {
      throw new IllegalArgumentException("the required field " + field.name() + " is missing");
    }
    return IcebergValues.convert(
        known.type(), GenericDataUtil.internalToGeneric(known.type(), known.initialDefault()));
  }

  private static boolean hasIds(GroupType group) {
    return group.getFields().stream()
        .anyMatch(
            type -> type.getId() != null || (!type.isPrimitive() && hasIds(type.asGroupType())));
  }
}
