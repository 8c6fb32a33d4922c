package dev.varve.model.query.rows;

import static java.util.Objects.requireNonNull;

import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.Sql;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The filters that a cell offers, as SQL. */
public enum CellCondition {
  EQUAL("="),
  /** Keeps nulls, as a person who excludes one value expects. */
  NOT_EQUAL("IS DISTINCT FROM"),
  AT_LEAST(">="),
  AT_MOST("<="),
  NULL("IS NULL"),
  NOT_NULL("IS NOT NULL");

  private final String operator;

  CellCondition(String operator) {
    this.operator = operator;
  }

  /** Whether a filter can name one value of this type. */
  public static boolean compares(DataType type) {
    return type instanceof DataType.Simple
        ? !type.is(DataType.Kind.VARIANT)
        : type instanceof DataType.Decimal || type instanceof DataType.Timestamp;
  }

  public static List<CellCondition> offeredFor(@Nullable Object value) {
    if (value == null || value instanceof List<?>) {
      return List.of(NULL, NOT_NULL);
    }
    return value instanceof Number || value instanceof Temporal
        ? List.of(values())
        : List.of(EQUAL, NOT_EQUAL, NULL, NOT_NULL);
  }

  public String sql(Schema schema, Field column, @Nullable Object value) {
    return sql(
        Sql.name(Sql.names(schema.columns()).get(schema.columns().indexOf(column))),
        column.type(),
        value);
  }

  /** The same of any expression that has this type. */
  public String sql(String operand, DataType type, @Nullable Object value) {
    String condition = operand + " " + operator;
    return this == NULL || this == NOT_NULL
        ? condition
        : condition + " " + Literals.of(type, requireNonNull(value));
  }
}
