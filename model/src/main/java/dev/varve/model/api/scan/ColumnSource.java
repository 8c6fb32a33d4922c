package dev.varve.model.api.scan;

import dev.varve.model.query.scan.StoredType;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a file's values for one of a table's columns come from. */
public sealed interface ColumnSource {
  /** A column of the file, as an expression that has the table's type. */
  public record Stored(String sql) implements ColumnSource {}

  /** The same in every row: a partition value, a default, or null for a column that came later. */
  record Constant(@Nullable Object value) implements ColumnSource {}

  /**
   * Empty unless the stored type is plainly the table's.
   *
   * @param byId whether fields inside must have the table's ids as well as its names
   */
  static Optional<ColumnSource> stored(Field field, Footer.Column column, boolean byId) {
    return StoredType.expression(field.type(), column, byId).map(Stored::new);
  }

  static Optional<ColumnSource> constant(Field field, @Nullable Object value) {
    return value instanceof List<?>
            || field.type().withInner().anyMatch(type -> type.is(DataType.Kind.VARIANT))
        ? Optional.empty()
        : Optional.of(new Constant(value));
  }
}
