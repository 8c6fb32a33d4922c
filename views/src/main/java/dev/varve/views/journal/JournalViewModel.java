package dev.varve.views.journal;

import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import dev.varve.views.grid.RowsViewModel;

/** The journal in a grid. */
public final class JournalViewModel implements Sheet {
  private final RowsViewModel rows;
  private final Job reading;
  private final Runnable closed;
  private final String subtitle;

  public JournalViewModel(Runnable closed, Context context) {
    this.closed = closed;
    this.rows = new RowsViewModel(context, () -> "journal", "journal.empty");
    this.subtitle = Texts.of("journal.subtitle", context.journal().file());
    this.reading = context.newJob();
    reading.start(progress -> context.journal().read(), rows.grid()::show, context::report);
  }

  public RowsViewModel rows() {
    return rows;
  }

  public String subtitle() {
    return subtitle;
  }

  public void close() {
    reading.cancel();
    rows.close();
    closed.run();
  }
}
