package dev.varve.model.ops.find;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.scan.Scan;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column's sum in each of some splits. It is exact in decimal, so that no order of adding can
 * move it.
 */
final class SplitSums {
  private static final List<Field> SUM =
      List.of(
          Field.of(0, "split", DataType.Simple.INT),
          Field.of(1, "sum", DataType.Simple.STRING),
          Field.of(2, "exact", DataType.Simple.BOOLEAN));
  private static final int DOUBLE_SCALE = 6;

  private SplitSums() {}

  static List<BigDecimal> read(List<FileSplit> splits, Field column, Progress progress) {
    Map<Integer, Optional<BigDecimal>> sums = new HashMap<>();
    Scanner.over(splits, progress)
        .run(
            scanner -> {
              scanner.bind("t", splits, ScanRequest.of(List.of(column)).withRowIds(), List.of("v"));
              return scanner.engine().query(select(column.type()) + " GROUP BY 1", SUM);
            })
        .forEach(
            row ->
                sums.put(
                    (Integer) row.get(0),
                    Objects.equals(row.get(2), false)
                        ? Optional.empty()
                        : Optional.of(
                            row.get(1) instanceof String sum
                                ? parse(sum, column.type())
                                : BigDecimal.ZERO)));
    return IntStream.range(0, splits.size())
        .mapToObj(
            i ->
                sums.getOrDefault(i, Optional.of(BigDecimal.ZERO))
                    .orElseGet(() -> oneByOne(splits.get(i), column, progress)))
        .toList();
  }

  /**
   * A double of up to 15 digits that comes back from millionths is written with just those digits.
   */
  private static String select(DataType type) {
    String lead = "SELECT " + Scan.SPLIT;
    if (!type.isFloating()) {
      boolean mayOverflow = type instanceof DataType.Decimal decimal && decimal.precision() > 28;
      return lead
          + (mayOverflow ? ", NULL::VARCHAR, false" : ", sum(v)::VARCHAR, true")
          + " FROM t";
    }
    return lead
        + ", sum(m)::VARCHAR, bool_and(m / 1e6 = v AND abs(v) < 1e9) FROM (SELECT *, TRY_CAST(v *"
        + " 1e6 AS BIGINT) AS m FROM "
        + (type.is(DataType.Kind.FLOAT)
            ? "(SELECT * REPLACE (CASE WHEN abs(v) < 1e9 AND TRY_CAST(v::VARCHAR AS FLOAT) = v THEN"
                + " v::VARCHAR::DOUBLE WHEN v IS NOT NULL THEN 'NaN' END AS v) FROM t)"
            : "t")
        + ")";
  }

  private static BigDecimal parse(String sum, DataType type) {
    if (!type.isFloating()) {
      return new BigDecimal(sum);
    }
    BigDecimal value = new BigDecimal(new BigInteger(sum), DOUBLE_SCALE).stripTrailingZeros();
    return value.setScale(Math.max(1, value.scale()));
  }

  private static BigDecimal oneByOne(Split split, Field column, Progress progress) {
    BigDecimal sum = BigDecimal.ZERO;
    try (RowCursor rows = Scanner.rows(List.of(split), List.of(column), 0, progress)) {
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        if (row.get(0) instanceof Number number) {
          if (!Double.isFinite(number.doubleValue())) {
            throw new VarveException(column.name() + " holds " + number, "It has no sum here.");
          }
          sum =
              sum.add(
                  number instanceof BigDecimal decimal
                      ? decimal
                      : new BigDecimal(ValueText.plain(column.type(), number)));
        }
      }
    }
    return sum;
  }
}
