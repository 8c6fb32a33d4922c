package dev.varve.views.chart;

import java.util.List;
import java.util.Optional;

/**
 * A small bar chart of one set of rows, or of two over each other.
 *
 * @param first the label at the left end of the axis; likewise {@code last}
 * @param top the label at the height of the tallest bar
 */
public record Bars(List<Bars.Bar> bars, String first, String last, String top) {
  public static final Bars NONE = new Bars(List.of(), "", "", "");

  /**
   * @param heights from 0 to 1, one for each set of rows
   * @param text what hovering says
   */
  public record Bar(List<Double> heights, String text, Optional<Runnable> pick) {}
}
