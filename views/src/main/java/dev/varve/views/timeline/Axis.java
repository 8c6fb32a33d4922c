package dev.varve.views.timeline;

/** The part of a timeline that is in view, and how positions map onto it. */
public record Axis(double from, double span) {
  static final Axis WHOLE = new Axis(0, 1);
  private static final double NARROWEST = 1e-9;

  public Axis {
    from = Math.max(0, Math.min(1 - span, from));
  }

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
  Axis zoomed(double factor, double inView) {
    double narrower = Math.max(NARROWEST, Math.min(1, span / factor));
    return new Axis(toPosition(inView) - inView * narrower, narrower);
  }

  Axis panned(double views) {
    return new Axis(from + views * span, span);
  }

  Axis revealing(double position) {
    double inView = toView(position);
    return inView >= 0 && inView <= 1
        ? this
        : new Axis(position - span * (inView < 0 ? 0.1 : 0.9), span);
  }
}
