package dev.varve.model.ops.summary;

import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** SQL that adds numbers as they are written, so that 0.1 and 0.2 make 0.3. */
final class Sums {
  private static final int MOST_DIGITS = 38;

  /** Ten billion numbers of so many digits add up without overflow. */
  private static final int SAFE_DIGITS = 28;

  private static final BigInteger HALF_THE_DIGITS = BigInteger.TEN.pow(MOST_DIGITS / 2);

  private Sums() {}

  static DataType typeOf(DataType added) {
    return added.isFloating()
        ? DataType.Simple.DOUBLE
        : new DataType.Decimal(MOST_DIGITS, scale(added));
  }

  /** An aggregate of that type, which fails where the sum has too many digits for it. */
  static String of(String column, DataType type) {
    if (!type.isFloating()) {
      return "sum(" + column + ")::" + DuckTypes.nameOf(typeOf(type));
    }
    // Amounts are added as whole millionths. A compensated sum would turn an infinity into NaN.
    return """
    CASE WHEN bool_and(abs(%1$s) < 1e9 AND %2$s / 1e6 = %1$s) THEN sum(%2$s) / 1e6
      WHEN isfinite(sum(%1$s)) THEN fsum(%1$s) ELSE sum(%1$s) END
    """
        .formatted(
            asWritten(column, type), "TRY_CAST(" + asWritten(column, type) + " * 1e6 AS BIGINT)");
  }

  /** An aggregate that cannot overflow, as text for {@link #parse}. */
  static String unbounded(String column, DataType type) {
    if (!(type instanceof DataType.Decimal decimal) || decimal.precision() <= SAFE_DIGITS) {
      return "(" + of(column, type) + ")::VARCHAR";
    }
    String limit =
        Sql.string(BigDecimal.ONE.scaleByPowerOfTen(SAFE_DIGITS - decimal.scale()).toPlainString());
    return """
    concat_ws(' ', coalesce(sum(CASE WHEN abs(%1$s) < %2$s THEN %1$s END), 0),
      sum(%3$s // %4$s), sum(%3$s %% %4$s))
    """
        .formatted(
            column,
            limit,
            "CASE WHEN abs(%1$s) >= %2$s THEN replace(%1$s::VARCHAR, '.', '')::HUGEINT END"
                .formatted(column, limit),
            HALF_THE_DIGITS + "::HUGEINT");
  }

  /** A Double for a floating column, and else a BigDecimal. */
  static Number parse(String sum, DataType type) {
    if (type.isFloating()) {
      return Double.valueOf(sum.replace("inf", "Infinity").replace("nan", "NaN"));
    }
    List<String> parts = List.of(sum.split(" ", -1));
    BigDecimal small = new BigDecimal(parts.get(0)).setScale(scale(type), RoundingMode.UNNECESSARY);
    if (parts.size() == 1) {
      return small;
    }
    BigInteger large =
        new BigInteger(parts.get(1)).multiply(HALF_THE_DIGITS).add(new BigInteger(parts.get(2)));
    return small.add(new BigDecimal(large, scale(type)));
  }

  /** A plain cast would make 0.1 into 0.10000000149. */
  private static String asWritten(String column, DataType type) {
    return type.is(DataType.Kind.FLOAT) ? column + "::VARCHAR::DOUBLE" : column;
  }

  private static int scale(DataType type) {
    return type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
  }
}
