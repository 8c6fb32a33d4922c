package dev.varve.views.timeline;

/** The part of a timeline that is in view, and how positions map onto it. */
public final class Axis {
  private static final double NARROWEST = 1e-9;

  private double from;
  private double span = 1;

  /** 0 at the left edge of the view and 1 at the right. */
  public double toView(double position) {
    return (position - from) / span;
  }

  public double toPosition(double inView) {
    return from + inView * span;
  }

  public boolean isZoomed() {
    return span < 1;
  }

  /** Keeps what is at {@code inView} in its place. */
  void zoom(double factor, double inView) {
    double fixed = toPosition(inView);
    span = Math.max(NARROWEST, Math.min(1, span / factor));
    moveTo(fixed - inView * span);
  }

  void pan(double views) {
    moveTo(from + views * span);
  }

  void reveal(double position) {
    double inView = toView(position);
    if (inView < 0 || inView > 1) {
      moveTo(position - span * (inView < 0 ? 0.1 : 0.9));
    }
  }

  void reset() {
    from = 0;
    span = 1;
  }

  private void moveTo(double start) {
    from = Math.max(0, Math.min(1 - span, start));
  }
}
