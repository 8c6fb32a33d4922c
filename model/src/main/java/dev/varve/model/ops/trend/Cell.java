package dev.varve.model.ops.trend;

import dev.varve.model.query.sql.DescribedTypes;
import dev.varve.model.types.DataType;
import dev.varve.model.types.SharedType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value with the type that it has in its own snapshot. */
record Cell(DataType type, @Nullable Object value) {

  /** A type that holds all their values. */
  static Optional<DataType> commonType(List<Cell> cells) {
    // DuckDB sums integers in 128 bits, and few sums need them.
    boolean fitLongs = cells.stream().filter(Cell::isHuge).allMatch(Cell::fitsALong);
    return cells.stream()
        .map(cell -> fitLongs && cell.isHuge() ? DataType.Simple.LONG : cell.type)
        .distinct()
        .reduce((earlier, later) -> new SharedType(earlier, later).shown());
  }

  @Nullable Object as(DataType common) {
    return type.equals(common) ? value : new SharedType(type, common).toShown(value, true, common);
  }

  private boolean isHuge() {
    return DescribedTypes.isHugeInteger(type);
  }

  private boolean fitsALong() {
    return !(value instanceof BigDecimal number) || number.toBigInteger().bitLength() < Long.SIZE;
  }
}
