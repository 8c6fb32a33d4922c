package dev.varve.views.journal;

import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import dev.varve.views.grid.GridActions;
import dev.varve.views.grid.GridViewModel;

/** The journal in a grid. */
public final class JournalViewModel implements Sheet {
  private final GridViewModel grid;
  private final GridActions actions;
  private final Job reading;
  private final Runnable closed;

  public JournalViewModel(Runnable closed, Context context) {
    this.closed = closed;
    this.grid = new GridViewModel(context);
    this.actions = new GridActions(grid, () -> "journal");
    this.reading = context.newJob();
    reading.start(progress -> context.journal().read(), grid::show, context::report);
  }

  public GridViewModel grid() {
    return grid;
  }

  public GridActions actions() {
    return actions;
  }

  public String subtitle() {
    return Texts.of("journal.subtitle", grid.context().journal().file());
  }

  public void close() {
    reading.cancel();
    grid.close();
    closed.run();
  }
}
