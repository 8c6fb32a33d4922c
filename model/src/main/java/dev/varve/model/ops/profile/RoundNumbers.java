package dev.varve.model.ops.profile;

import dev.varve.model.types.DataType;
import dev.varve.model.types.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Multiples of 1, 2, 2.5 or 5 times a power of ten. */
final class RoundNumbers {
  private static final List<BigDecimal> STEPS =
      Stream.of("1", "2", "2.5", "5").map(BigDecimal::new).toList();

  private RoundNumbers() {}

  /** Rising from at most the one to past the other, less those that the type cannot hold. */
  static List<Object> around(DataType type, Object min, Object max) {
    BigDecimal low = new BigDecimal(ValueText.plain(type, min));
    BigDecimal high = new BigDecimal(ValueText.plain(type, max));
    BigDecimal span = high.subtract(low);
    if (span.signum() == 0) {
      return List.of();
    }
    int finest =
        type instanceof DataType.Decimal decimal
            ? decimal.scale()
            : type.isFloating() ? Integer.MAX_VALUE : 0;
    for (int power = span.precision() - span.scale() - 3; ; power++) {
      for (BigDecimal unit : STEPS) {
        BigDecimal step = unit.scaleByPowerOfTen(power);
        BigDecimal first = low.divide(step, 0, RoundingMode.FLOOR);
        int bins = high.divide(step, 0, RoundingMode.FLOOR).subtract(first).intValueExact() + 1;
        if (step.scale() <= finest && bins <= Bins.MOST) {
          return IntStream.rangeClosed(0, bins)
              .mapToObj(i -> first.add(BigDecimal.valueOf(i)).multiply(step))
              .flatMap(bound -> typed(type, bound).stream())
              .toList();
        }
      }
    }
  }

  private static Optional<Object> typed(DataType type, BigDecimal number) {
    if (type instanceof DataType.Decimal decimal) {
      BigDecimal scaled = number.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
      return scaled.precision() <= decimal.precision() ? Optional.of(scaled) : Optional.empty();
    }
    if (type.is(DataType.Kind.FLOAT)) {
      float near = Float.parseFloat(number.toString()) + 0.0f;
      return Float.isFinite(near) ? Optional.of(near) : Optional.empty();
    }
    if (type.is(DataType.Kind.DOUBLE)) {
      double near = Double.parseDouble(number.toString()) + 0.0;
      return Double.isFinite(near) ? Optional.of(near) : Optional.empty();
    }
    BigInteger whole = number.toBigIntegerExact();
    if (type.is(DataType.Kind.INT)) {
      return whole.bitLength() < Integer.SIZE ? Optional.of(whole.intValue()) : Optional.empty();
    }
    return whole.bitLength() < Long.SIZE ? Optional.of(whole.longValue()) : Optional.empty();
  }
}
