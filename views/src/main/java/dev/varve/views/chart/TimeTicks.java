package dev.varve.views.chart;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;

/** The ends and the step of an axis of times, in seconds, so that ticks fall on round times. */
record TimeTicks(double from, double to, double step) {
  private static final int MOST_TICKS = 8;
  private static final double DAY = 86_400;
  private static final double[] STEPS = {
    1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 43_200, DAY, 2 * DAY, 7 * DAY, 14 * DAY
  };

  static TimeTicks over(ChartData data) {
    DoubleSummaryStatistics range =
        data.points().mapToDouble(ChartData.Point::x).summaryStatistics();
    double least = (range.getMax() - range.getMin()) / MOST_TICKS;
    boolean wholeDays = data.points().allMatch(point -> point.x() % DAY == 0);
    double step =
        Arrays.stream(STEPS)
            .filter(size -> size >= least && (!wholeDays || size >= DAY))
            .findFirst()
            .orElse(Math.ceil(least / DAY) * DAY);
    double unit = Math.min(step, DAY);
    double from = Math.floor(range.getMin() / unit) * unit;
    return new TimeTicks(
        from, from + Math.max(1, Math.ceil((range.getMax() - from) / step)) * step, step);
  }

  String label(double seconds) {
    String pattern = step >= DAY ? "d MMM uuuu" : step >= 60 ? "d MMM HH:mm" : "HH:mm:ss";
    return DateTimeFormatter.ofPattern(pattern, Locale.US)
        .format(LocalDateTime.ofEpochSecond(Math.round(seconds), 0, ZoneOffset.UTC));
  }
}
