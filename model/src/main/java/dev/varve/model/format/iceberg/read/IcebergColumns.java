package dev.varve.model.format.iceberg.read;

import dev.varve.model.api.scan.ColumnSource;
import dev.varve.model.api.scan.Footer;
import dev.varve.model.format.iceberg.metadata.IcebergValues;
import dev.varve.model.types.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PartitionUtil;
import org.jspecify.annotations.Nullable;

/**
 * Where a Parquet file's columns come from. As in the library, a partition value comes before the
 * file's own, and a default after.
 */
final class IcebergColumns implements BiFunction<Footer, Field, Optional<ColumnSource>> {
  private final Schema schema;
  private final @Nullable NameMapping mapping;
  private final FileScanTask task;
  private @Nullable Map<Integer, ?> constants;

  IcebergColumns(Schema schema, @Nullable NameMapping mapping, FileScanTask task) {
    this.schema = schema;
    this.mapping = mapping;
    this.task = task;
  }

  @Override
  public Optional<ColumnSource> apply(Footer footer, Field column) {
    Types.NestedField field = schema.findField(column.id());
    Map<Integer, ?> partition = constants();
    if (field.type().isNestedType()
        && !Collections.disjoint(
            TypeUtil.indexById(Types.StructType.of(field)).keySet(), partition.keySet())) {
      return Optional.empty();
    }
    if (partition.containsKey(column.id())) {
      return constant(field, partition.get(column.id()));
    }
    if (footer.hasIds()) {
      return footer
          .byId(column.id())
          .<ColumnSource>map(stored -> new ColumnSource.Stored(stored, true))
          .or(() -> absent(field));
    }
    NameMapping names = mapping;
    if (names == null
        || hasAnyId(footer.columns())
        || !areMappedAsNamed(column, names.asMappedFields())) {
      return Optional.empty();
    }
    return footer.columns().stream()
        .filter(stored -> Objects.equals(names.asMappedFields().id(stored.name()), column.id()))
        .findFirst()
        .<ColumnSource>map(stored -> new ColumnSource.Stored(stored, false))
        .or(() -> absent(field));
  }

  private Map<Integer, ?> constants() {
    if (constants == null) {
      constants = PartitionUtil.constantsMap(task, GenericDataUtil::internalToGeneric);
    }
    return constants;
  }

  private static Optional<ColumnSource> absent(Types.NestedField field) {
    return field.initialDefault() == null && (field.isRequired() || field.type().isNestedType())
        ? Optional.empty()
        : constant(field, GenericDataUtil.internalToGeneric(field.type(), field.initialDefault()));
  }

  private static Optional<ColumnSource> constant(Types.NestedField field, @Nullable Object value) {
    return Optional.of(new ColumnSource.Constant(IcebergValues.convert(field.type(), value)));
  }

  private static boolean hasAnyId(List<Footer.Column> columns) {
    return columns.stream()
        .anyMatch(column -> column.element().isSetField_id() || hasAnyId(column.children()));
  }

  /** Whether a field inside that the file has under its present name is that very field. */
  private static boolean areMappedAsNamed(Field parent, MappedFields level) {
    MappedFields inside =
        Optional.ofNullable(level.field(parent.id()))
            .map(MappedField::nestedMapping)
            .orElse(MappedFields.of());
    return parent.type().children().stream()
        .allMatch(
            child ->
                Objects.equals(inside.id(child.name()), child.id())
                    && areMappedAsNamed(child, inside));
  }
}
