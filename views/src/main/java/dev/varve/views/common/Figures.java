package dev.varve.views.common;

import java.text.NumberFormat;
import java.util.Locale;

/** Numbers where there is little room, as on an axis. */
public final class Figures {
  private Figures() {}

  /** "1.2M", "950", "0.25". */
  public static String brief(double value) {
    if (value != 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e15)) {
      return String.format(Locale.ROOT, "%.1e", value);
    }
    NumberFormat format =
        NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
    format.setMaximumFractionDigits(Math.abs(value) < 1 ? 4 : Math.abs(value) < 100 ? 2 : 1);
    return format.format(value);
  }

  /** "12%". A share that is neither none nor all never reads as if it were. */
  public static String share(long part, long whole) {
    double percent = whole == 0 ? 0 : 100.0 * (double) part / (double) whole;
    if (part > 0 && percent < 0.1) {
      return "<0.1%";
    }
    if (part < whole && percent > 99.9) {
      return ">99.9%";
    }
    return String.format(Locale.ROOT, "%.1f", percent).replace(".0", "") + "%";
  }
}
