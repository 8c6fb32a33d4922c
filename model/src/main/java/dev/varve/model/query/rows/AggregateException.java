package dev.varve.model.query.rows;

import dev.varve.model.VarveException;

/** A condition on one row uses an aggregate or a window function. What helps depends on where. */
public final class AggregateException extends VarveException {
  private static final long serialVersionUID = 1L;

  private final boolean window;

  AggregateException(boolean window) {
    this(
        window,
        "Such a condition needs a SQL query, where it goes after "
            + (window ? "QUALIFY." : "GROUP BY and HAVING."));
  }

  private AggregateException(boolean window, String remedy) {
    super(
        "A condition looks at one row at a time, so it cannot use "
            + (window ? "a window function." : "an aggregate such as sum or count."),
        remedy);
    this.window = window;
  }

  public boolean isWindow() {
    return window;
  }

  public AggregateException advising(String remedy) {
    return new AggregateException(window, remedy);
  }
}
