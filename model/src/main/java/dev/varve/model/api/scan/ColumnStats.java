package dev.varve.model.api.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.types.DataType;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one column in some rows. Not-a-number counts as neither least nor greatest.
 *
 * @param exactNulls false if deleted rows are counted too
 * @param exactRange false if the least and the greatest are only bounds
 */
public record ColumnStats(
    long nulls,
    @Nullable Object min,
    @Nullable Object max,
    boolean exactNulls,
    boolean exactRange) {
  public static final ColumnStats EMPTY = new ColumnStats(0, null, null, true, true);

  /** From a file's statistics, unless they are incomplete. Writers cut text and times short. */
  public static Optional<ColumnStats> recorded(
      DataType type,
      long records,
      @Nullable Long nulls,
      @Nullable Object min,
      @Nullable Object max,
      boolean hasDeletes) {
    if (nulls == null
        || ((min == null || max == null) && nulls != records)
        || isNaN(min)
        || isNaN(max)) {
      return Optional.empty();
    }
    return Optional.of(
        new ColumnStats(
            nulls,
            min,
            max,
            !hasDeletes || nulls == 0,
            !hasDeletes
                && (type.isNumeric()
                    || !(min instanceof String || type instanceof DataType.Timestamp))));
  }

  /** Whether the type's values have an order. */
  public static boolean hasRange(DataType type) {
    return type.isNumeric()
        || type instanceof DataType.Timestamp
        || type.is(DataType.Kind.DATE)
        || type.is(DataType.Kind.STRING);
  }

  public ColumnStats plus(ColumnStats other) {
    return new ColumnStats(
        nulls + other.nulls,
        pick(min, other.min, -1),
        pick(max, other.max, 1),
        exactNulls && other.exactNulls,
        exactRange && other.exactRange);
  }

  /** Text is ordered by its UTF-8 bytes, as in the formats. */
  @SuppressWarnings("unchecked")
  public static int compare(Object one, Object other) {
    return one instanceof String text
        ? Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) other).getBytes(UTF_8))
        : ((Comparable<Object>) one).compareTo(other);
  }

  private static @Nullable Object pick(@Nullable Object one, @Nullable Object other, int sign) {
    return one == null || (other != null && sign * compare(one, other) < 0) ? other : one;
  }

  private static boolean isNaN(@Nullable Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue());
  }
}
