package dev.varve.model.format.parquet;

import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** How a format finds the fields of one level of its schema in a file. */
public interface FieldMapping {
  FieldMapping BY_NAME =
      new FieldMapping() {
        @Override
        public Optional<Type> find(Field field, GroupType stored) {
          return byName(field.name(), stored);
        }

        @Override
        public FieldMapping inside(Field field) {
          return this;
        }
      };

  /** Empty for one that is not in the file, or must not be taken from it. */
  Optional<Type> find(Field field, GroupType stored);

  /** For a struct's fields, a list's element, or a map's key and value. */
  FieldMapping inside(Field field);

  /**
   * What a field that is not found reads as: a partition value, a default or null.
   *
   * @throws IllegalArgumentException if it must be there
   */
  default @Nullable Object absent(Field field) {
    return null;
  }

  /** What the format does to a flat value once it is read. */
  default UnaryOperator<Object> finish(DataType type, PrimitiveType stored) {
    return UnaryOperator.identity();
  }

  static Optional<Type> byId(int id, GroupType stored) {
    return stored.getFields().stream()
        .filter(field -> field.getId() != null && field.getId().intValue() == id)
        .findFirst();
  }

  /** In any case, if none has this very one. */
  static Optional<Type> byName(String name, GroupType stored) {
    return stored.containsField(name)
        ? Optional.of(stored.getType(name))
        : stored.getFields().stream()
            .filter(field -> field.getName().equalsIgnoreCase(name))
            .findFirst();
  }
}
