package dev.varve.model.format.delta.read;

import dev.varve.model.format.parquet.FieldMapping;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Finds fields by their physical names, or by their ids where the table is mapped so.
 *
 * @param physical Kernel's view of each field of this level
 * @param constants the partition values, on the top level
 */
record DeltaMapping(
    Function<Field, StructField> physical,
    Predicate<Field> isPartition,
    Function<Field, @Nullable Object> constants,
    SparkValues spark)
    implements FieldMapping {

  @Override
  public Optional<Type> find(Field field, GroupType stored) {
    if (isPartition.test(field)) {
      return Optional.empty();
    }
    StructField known = physical.apply(field);
    Long id = known.getMetadata().getLong(ColumnMapping.PARQUET_FIELD_ID_KEY);
    return Optional.ofNullable(id)
        .flatMap(number -> FieldMapping.byId(number.intValue(), stored))
        .or(() -> FieldMapping.byName(known.getName(), stored));
  }

  @Override
  public FieldMapping inside(Field field) {
    io.delta.kernel.types.DataType type = physical.apply(field).getDataType();
    List<StructField> children =
        type instanceof StructType struct
            ? struct.fields()
            : type instanceof ArrayType array
                ? List.of(array.getElementField())
                : List.of(((MapType) type).getKeyField(), ((MapType) type).getValueField());
    return new DeltaMapping(
        child -> children.get(field.type().children().indexOf(child)),
        child -> false,
        child -> null,
        spark);
  }

  @Override
  public @Nullable Object absent(Field field) {
    return isPartition.test(field) ? constants.apply(field) : null;
  }

  @Override
  public UnaryOperator<Object> finish(DataType type, PrimitiveType stored) {
    return spark.finish(type, stored);
  }
}
