package dev.varve.model.query.sql;

import dev.varve.model.query.rows.Filter;
import dev.varve.model.types.Field;
import java.util.List;

/** Which rows the new ones replace. */
public sealed interface InsertMode {
  /** None. */
  record Append() implements InsertMode {}

  /** All, whatever their partition. */
  record Overwrite() implements InsertMode {}

  /** Those for which the condition holds. */
  record Where(Filter condition) implements InsertMode {}

  /** Those whose values in these columns occur in the new rows. Null occurs nowhere. */
  record Using(List<Field> columns) implements InsertMode {}
}
