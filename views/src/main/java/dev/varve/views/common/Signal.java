package dev.varve.views.common;

import java.util.ArrayList;
import java.util.List;

/** Says that something changed, for state that is too large or too mixed to be a property. */
public final class Signal {
  private final List<Runnable> listeners = new ArrayList<>();

  public void listen(Runnable listener) {
    listeners.add(listener);
  }

  public void fire() {
    List.copyOf(listeners).forEach(Runnable::run);
  }
}
