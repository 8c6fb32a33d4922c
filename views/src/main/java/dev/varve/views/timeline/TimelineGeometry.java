package dev.varve.views.timeline;

import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Where things lie on the timeline's canvas.
 *
 * @param chartHeight 0 while it is folded, when it has only its lanes
 */
record TimelineGeometry(TimelineViewModel model, double width, double chartHeight) {
  static final double LEFT = 84;
  static final double CHART_TOP = 10;
  private static final double RIGHT_MARGIN = 40;
  private static final double LANE_GAP = 30;

  /** The room under main for its tags. */
  private static final double TAG_ROW = 12;

  boolean isFolded() {
    return chartHeight == 0;
  }

  double chartBottom() {
    return CHART_TOP + chartHeight;
  }

  double right() {
    return Math.max(LEFT + 1, width - RIGHT_MARGIN);
  }

  /** Kept near the view, since far-off coordinates overflow the renderer. */
  double x(Stop stop) {
    return LEFT + Math.max(-2, Math.min(3, model.inView(stop))) * (right() - LEFT);
  }

  double inView(double x) {
    return (x - LEFT) / (right() - LEFT);
  }

  boolean shows(double x) {
    return x >= LEFT - 1 && x <= right() + 1;
  }

  double y(int lane) {
    return isFolded()
        ? 17 + lane * 10
        : chartBottom() + 34 + lane * LANE_GAP + (lane > 0 ? TAG_ROW : 0);
  }

  int laneAt(double y) {
    return IntStream.range(0, model.timeline().lanes().size())
        .boxed()
        .min(Comparator.comparingDouble(lane -> Math.abs(y(lane) - y)))
        .orElse(0);
  }

  double height() {
    return y(model.timeline().lanes().size() - 1) + (isFolded() ? 13 : 48);
  }
}
