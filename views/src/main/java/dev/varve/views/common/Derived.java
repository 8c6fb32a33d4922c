package dev.varve.views.common;

import java.util.Arrays;
import java.util.function.Supplier;
import javafx.beans.binding.ObjectBinding;
import javafx.beans.value.ObservableValue;

/**
 * Values that follow from others. They listen weakly, so one lives as long as what is bound to it.
 */
public final class Derived {
  private Derived() {}

  /** Unlike {@code Bindings.createObjectBinding}, it lets a failure through. */
  public static <T> ObservableValue<T> derive(Supplier<T> value, ObservableValue<?>... sources) {
    return new ObjectBinding<>() {
      {
        bind(sources);
      }

      @Override
      protected T computeValue() {
        // A source tells of a change only once until it is read.
        Arrays.stream(sources).forEach(ObservableValue::getValue);
        return value.get();
      }
    };
  }

  public static <T> ObservableValue<T> constant(T value) {
    return derive(() -> value);
  }
}
