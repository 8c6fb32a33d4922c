package dev.varve.model.ops.findings.rules;

import java.util.DoubleSummaryStatistics;
import java.util.List;

/** So many of so many rows. */
record Share(long count, long of) {
  double value() {
    return of == 0 ? 0 : (double) count / (double) of;
  }

  static Share pooled(List<Share> shares) {
    return new Share(
        shares.stream().mapToLong(Share::count).sum(), shares.stream().mapToLong(Share::of).sum());
  }

  /**
   * How unlike the past it is, in standard deviations, and negative if it is lower. Chance sets the
   * least tolerance, so a small load has a wide one; how the past strayed beyond chance, its worst
   * load included, widens it.
   */
  double surprise(List<Share> past) {
    Share all = pooled(past);
    double usual = ((double) all.count + 0.5) / ((double) all.of + 1);
    DoubleSummaryStatistics strayed =
        past.stream()
            .filter(share -> share.of > 0)
            .mapToDouble(share -> share.deviance(usual))
            .summaryStatistics();
    if (of == 0 || strayed.getCount() == 0) {
      return 0;
    }
    double beyondChance = Math.max(0, Math.max(strayed.getAverage(), strayed.getMax() / 5) - 1);
    double size = (double) of * (double) strayed.getCount() / (double) all.of;
    return Math.signum(value() - usual)
        * Math.sqrt(deviance(usual) / (1 + beyondChance * size + (double) of / (double) all.of));
  }

  /** Twice the log of the likelihood ratio, which unlike a z score holds for rare things. */
  private double deviance(double usual) {
    double share = value();
    return Math.max(0, 2 * (double) of * (term(share, usual) + term(1 - share, 1 - usual)));
  }

  private static double term(double seen, double usual) {
    return seen == 0 ? 0 : seen * Math.log(seen / usual);
  }
}
