package dev.varve.views.profile;

import dev.varve.views.chart.Bars;

/** A column's profile, or those of A and B, to fit one line of a list. */
public record SmallProfile(String nulls, String distinct, String range, Bars bars) {
  /** In place of one that is on its way, or that cannot be had. */
  static SmallProfile saying(String text) {
    return new SmallProfile("", "", text, Bars.NONE);
  }
}
