package dev.varve.model.direct;

import dev.varve.model.table.DataType;
import dev.varve.model.table.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a file's values for one of a table's columns come from. */
public sealed interface Origin {
  /** A column of the file, as an expression that has the table's type. */
  record Stored(String sql) implements Origin {}

  /** The same in every row: a partition value, a default, or null for a column that came later. */
  record Constant(@Nullable Object value) implements Origin {}

  /**
   * Empty unless the stored type is plainly the table's.
   *
   * @param byId whether fields inside must have the table's ids as well as its names
   */
  static Optional<Origin> stored(Field field, Footer.Column column, boolean byId) {
    return StoredType.expression(field.type(), column, byId).map(Stored::new);
  }

  static Optional<Origin> constant(Field field, @Nullable Object value) {
    return value instanceof List<?>
            || field.type().withInner().anyMatch(type -> type.is(DataType.Kind.VARIANT))
        ? Optional.empty()
        : Optional.of(new Constant(value));
  }
}
