package dev.varve.views.common;

import static dev.varve.views.common.Derived.constant;
import static dev.varve.views.common.Derived.derive;

import java.util.Optional;
import javafx.beans.value.ObservableValue;

/** What a button or a menu item does, what it says, and whether it can be used now. */
public record Command(
    ObservableValue<String> label, ObservableValue<Boolean> enabled, Runnable step) {
  public static Command of(String key, ObservableValue<Boolean> enabled, Runnable step) {
    return new Command(constant(Texts.of(key)), enabled, step);
  }

  /** Enabled while there is something to offer, and then in its words. */
  public static Command offering(String key, ObservableValue<Optional<Action>> offer) {
    return new Command(
        derive(() -> offer.getValue().map(Action::label).orElseGet(() -> Texts.of(key)), offer),
        derive(() -> offer.getValue().isPresent(), offer),
        () -> offer.getValue().ifPresent(Action::run));
  }

  public boolean isEnabled() {
    return enabled.getValue();
  }

  public void run() {
    if (isEnabled()) {
      step.run();
    }
  }
}
