package dev.varve.views.common;

import static dev.varve.views.common.Derived.derive;
import static java.util.Objects.requireNonNullElse;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A pane that can be resized and folded. Until the user does, it suits the window. */
public final class PaneViewModel {
  private final ObjectProperty<@Nullable PaneSize> chosen;
  private final ObjectProperty<PaneSize> suited;
  private final double least;
  private final double most;

  public PaneViewModel(ObjectProperty<@Nullable PaneSize> chosen, double least, double most) {
    this.chosen = chosen;
    this.least = least;
    this.most = most;
    this.suited = new SimpleObjectProperty<>(new PaneSize(least, false));
  }

  public ObservableValue<Double> pixels() {
    return derive(() -> bounded(size().pixels()), chosen, suited);
  }

  public ObservableValue<Boolean> folded() {
    return derive(() -> size().folded(), chosen, suited);
  }

  /** What the window has room for. */
  public void suit(PaneSize size) {
    suited.set(size);
  }

  public void toggle() {
    chosen.set(new PaneSize(size().pixels(), !size().folded()));
  }

  /** A drag well below the least size folds it. */
  public void resize(double pixels) {
    chosen.set(new PaneSize(bounded(pixels), pixels < least / 2));
  }

  private PaneSize size() {
    return requireNonNullElse(chosen.get(), suited.get());
  }

  private double bounded(double pixels) {
    return Math.rint(Math.max(least, Math.min(most, pixels)));
  }
}
