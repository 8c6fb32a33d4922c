package dev.varve.views.journal;

import dev.varve.model.api.scan.Relation;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import dev.varve.views.grid.ColumnLayout;
import dev.varve.views.grid.RowsViewModel;
import java.util.List;
import java.util.stream.Stream;

/** The journal in a grid. */
public final class JournalViewModel implements Sheet {
  private static final double TABLE_WIDTH = 240;

  private final RowsViewModel rows;
  private final Job reading;
  private final Runnable closed;
  private final String subtitle;

  public JournalViewModel(Runnable closed, Context context) {
    this.closed = closed;
    this.rows = new RowsViewModel(context, () -> "journal", "journal.empty");
    this.subtitle = Texts.of("journal.subtitle", context.journal().file());
    this.reading = context.newJob();
    reading.start(progress -> context.journal().read(), this::show, context::report);
  }

  /** What each write did comes before the details. */
  private void show(Relation entries) {
    ColumnLayout layout = rows.grid().layout();
    layout.resize(entries.schema().column("table"), TABLE_WIDTH);
    layout.lead(
        List.of(),
        Stream.of(
                "when",
                "table",
                "action",
                "outcome",
                "rows_removed",
                "rows_changed",
                "rows_added",
                "statement")
            .map(name -> entries.schema().column(name).id())
            .toList());
    rows.grid().show(entries);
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
