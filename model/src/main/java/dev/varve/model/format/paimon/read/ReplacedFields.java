package dev.varve.model.format.paimon.read;

import static java.util.Objects.requireNonNull;

import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The library reads a struct as null where a file has none of its present fields. Such a struct is
 * read with one of its old fields at the end, which tells whether it is null.
 */
final class ReplacedFields {
  private ReplacedFields() {}

  /** Empty if every struct has a field in each of the schemas that the files were written under. */
  static Optional<TableSchema> broughtBack(TableSchema now, List<TableSchema> written) {
    RowType widened = now.logicalRowType();
    for (TableSchema then : written) {
      widened = then.id() == now.id() ? widened : inside(widened, then.logicalRowType());
    }
    // Under an id of its own, so that the library maps every file's fields to these.
    return widened.equals(now.logicalRowType())
        ? Optional.empty()
        : Optional.of(
            new TableSchema(
                now.version(),
                Long.MAX_VALUE,
                widened.getFields(),
                now.highestFieldId(),
                now.partitionKeys(),
                now.primaryKeys(),
                now.options(),
                now.comment(),
                now.timeMillis()));
  }

  private static RowType inside(RowType now, RowType then) {
    return new RowType(
        now.isNullable(),
        now.getFields().stream()
            .map(
                field ->
                    then.containsField(field.id())
                        ? field.newType(widen(field.type(), then.getField(field.id()).type()))
                        : field)
            .toList());
  }

  private static DataType widen(DataType now, DataType then) {
    if (now instanceof ArrayType list && then instanceof ArrayType old) {
      return list.newElementType(widen(list.getElementType(), old.getElementType()));
    }
    if (now instanceof MapType map && then instanceof MapType old) {
      return map.newKeyValueType(map.getKeyType(), widen(map.getValueType(), old.getValueType()));
    }
    if (!(now instanceof RowType struct && then instanceof RowType old)) {
      return now;
    }
    List<DataField> fields = new ArrayList<>(inside(struct, old).getFields());
    if (fields.stream().noneMatch(field -> old.containsField(field.id()))) {
      old.getFields().stream()
          .limit(1)
          .map(
              field ->
                  new DataField(field.id(), "varve_dropped_" + field.id(), field.type().nullable()))
          .forEach(fields::add);
    }
    return new RowType(now.isNullable(), fields);
  }

  /** A row that was read so, without those old fields. */
  @SuppressWarnings("unchecked")
  static List<@Nullable Object> trimmed(List<Field> columns, List<@Nullable Object> row) {
    return (List<@Nullable Object>)
        requireNonNull(trimmed(new dev.varve.model.types.DataType.Struct(columns), row));
  }

  private static @Nullable Object trimmed(
      dev.varve.model.types.DataType type, @Nullable Object value) {
    if (!(value instanceof List<?> items)) {
      return value;
    }
    List<Field> inner = type.children();
    if (type instanceof dev.varve.model.types.DataType.Struct) {
      return IntStream.range(0, inner.size())
          .mapToObj(i -> trimmed(inner.get(i).type(), items.get(i)))
          .toList();
    }
    var item =
        inner.size() == 1 ? inner.get(0).type() : new dev.varve.model.types.DataType.Struct(inner);
    return items.stream().map(each -> trimmed(item, each)).toList();
  }
}
