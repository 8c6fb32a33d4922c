package dev.varve.views.upkeep;

import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.table.TableInfo;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.util.Optional;
import javafx.beans.value.ObservableValue;

/** Writes a confirmed chore in the background, through the journal, and closes its sheet. */
final class MaintenanceRunner {
  private final TableInfo table;
  private final Runnable closed;
  private final Context context;
  private final Job job;

  MaintenanceRunner(TableInfo table, Runnable closed, Context context) {
    this.table = table;
    this.closed = closed;
    this.context = context;
    this.job = context.newJob();
  }

  ObservableValue<Boolean> blocked(Optional<MaintenanceStep> step) {
    return job.running().map(running -> running || step.isEmpty());
  }

  void run(MaintenanceStep step, String action) {
    if (!job.isRunning()) {
      job.start(
          progress -> {
            context.journal().run(table, step.branch(), action, step.write());
            return Texts.of("upkeep.done");
          },
          done -> end(() -> context.tell(done)),
          failure -> end(() -> context.report(failure)));
    }
  }

  void close() {
    if (!job.isRunning()) {
      closed.run();
    }
  }

  private void end(Runnable report) {
    report.run();
    closed.run();
  }
}
