package dev.varve.model.ops.profile;

import static java.util.Objects.requireNonNull;

import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many values a column has, and how far they reach.
 *
 * @param entries how many of the tally's entries are not null
 */
record Extent(long rows, long nulls, long entries, @Nullable Object min, @Nullable Object max) {
  static Extent of(Tally tally, DataType type) {
    boolean ordered = CellCondition.compares(type);
    String value =
        !ordered ? "NULL::BIGINT" : type.isFloating() ? "CASE WHEN NOT isnan(v) THEN v END" : "v";
    Field count = Field.of(0, "count", DataType.Simple.LONG);
    Field bound = ordered ? Field.of(0, "bound", type) : count;
    List<@Nullable Object> row =
        tally
            .engine()
            .query(
                """
                SELECT coalesce(sum(n), 0)::BIGINT, coalesce(sum(n) FILTER (v IS NULL), 0)::BIGINT,
                  count(v), min(%1$s), max(%1$s) FROM %2$s
                """
                    .formatted(value, tally.all()),
                List.of(count, count, count, bound, bound))
            .get(0);
    return new Extent(
        (Long) requireNonNull(row.get(0)),
        (Long) requireNonNull(row.get(1)),
        (Long) requireNonNull(row.get(2)),
        row.get(3),
        row.get(4));
  }
}
