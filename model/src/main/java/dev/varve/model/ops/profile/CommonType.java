package dev.varve.model.ops.profile;

import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.types.DataType;
import java.util.Optional;

/** The type in which the values of two columns can be compared. */
final class CommonType {
  private static final int MOST_DIGITS = 38;

  private CommonType() {}

  static Optional<DataType> of(DataType one, DataType other) {
    if (!CellCondition.compares(one) || !CellCondition.compares(other)) {
      return Optional.empty();
    }
    if (DuckTypes.nameOf(one).equals(DuckTypes.nameOf(other))) {
      return Optional.of(one);
    }
    if (one.isNumeric() && other.isNumeric()) {
      return Optional.of(ofNumbers(one, other));
    }
    if (one instanceof DataType.Timestamp first && other instanceof DataType.Timestamp second) {
      // Nanoseconds reach only the years 1678 to 2261.
      return Optional.of(
          new DataType.Timestamp(
              "timestamp", first.zoned() || second.zoned(), first.nanos() && second.nanos()));
    }
    if (one.is(DataType.Kind.DATE) && other instanceof DataType.Timestamp time) {
      return Optional.of(new DataType.Timestamp("timestamp", time.zoned(), false));
    }
    return one instanceof DataType.Timestamp && other.is(DataType.Kind.DATE)
        ? of(other, one)
        : Optional.empty();
  }

  private static DataType ofNumbers(DataType one, DataType other) {
    if (one.isFloating() || other.isFloating()) {
      return DataType.Simple.DOUBLE;
    }
    if (one instanceof DataType.Simple && other instanceof DataType.Simple) {
      return DataType.Simple.LONG;
    }
    int scale = Math.max(scale(one), scale(other));
    int precision = scale + Math.max(wholeDigits(one), wholeDigits(other));
    return precision > MOST_DIGITS
        ? DataType.Simple.DOUBLE
        : new DataType.Decimal(precision, scale);
  }

  private static int scale(DataType type) {
    return type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
  }

  private static int wholeDigits(DataType type) {
    return type instanceof DataType.Decimal decimal
        ? decimal.precision() - decimal.scale()
        : type.is(DataType.Kind.INT) ? 10 : 19;
  }
}
