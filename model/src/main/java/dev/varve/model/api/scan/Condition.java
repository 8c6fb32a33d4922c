package dev.varve.model.api.scan;

import dev.varve.model.net.RemoteException;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;

/**
 * A predicate on columns, with SQL's meaning: null meets no comparison, and NaN is the greatest
 * number.
 */
public sealed interface Condition {
  static Condition always() {
    return new And(List.of());
  }

  static Condition never() {
    return new Or(List.of());
  }

  /** False only if no row within these bounds can meet it. */
  boolean mayHold(Function<Field, Bounds> bounds);

  /** Those splits that can hold such a row. It reads their statistics, and no data. */
  default <S extends FileSplit> List<S> prune(List<S> splits) {
    return equals(always()) ? splits : splits.stream().filter(this::mayHoldIn).toList();
  }

  private boolean mayHoldIn(FileSplit split) {
    try {
      return split.mayHold(this);
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException unreadableStatistics) {
      RemoteException.rethrowIfBehind(unreadableStatistics);
      return true;
    }
  }

  /** From one value to another, both included. */
  static Condition between(Field column, Object least, Object greatest) {
    return new And(
        List.of(
            new Comparison(column, Operator.AT_LEAST, least),
            new Comparison(column, Operator.AT_MOST, greatest)));
  }

  enum Operator {
    LESS,
    AT_MOST,
    EQUAL,
    AT_LEAST,
    GREATER
  }

  record And(List<Condition> parts) implements Condition {
    @Override
    public boolean mayHold(Function<Field, Bounds> bounds) {
      return parts.stream().allMatch(part -> part.mayHold(bounds));
    }
  }

  record Or(List<Condition> parts) implements Condition {
    @Override
    public boolean mayHold(Function<Field, Bounds> bounds) {
      return parts.stream().anyMatch(part -> part.mayHold(bounds));
    }
  }

  record IsNull(Field column) implements Condition {
    @Override
    public boolean mayHold(Function<Field, Bounds> bounds) {
      return bounds.apply(column).mayBeNull();
    }
  }

  record NotNull(Field column) implements Condition {
    @Override
    public boolean mayHold(Function<Field, Bounds> bounds) {
      return bounds.apply(column).mayHaveValue();
    }
  }

  /**
   * @param value of the column's type, for which {@link Bounds#exist} holds, and not NaN
   */
  record Comparison(Field column, Operator operator, Object value) implements Condition {
    @Override
    public boolean mayHold(Function<Field, Bounds> bounds) {
      return bounds.apply(column).mayHave(operator, value);
    }
  }
}
