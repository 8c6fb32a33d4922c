package dev.varve.views.upkeep;

import static dev.varve.views.common.Derived.derive;

import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.table.TableInfo;
import dev.varve.views.common.Command;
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

  /**
   * @param action what the journal calls it
   */
  Command command(String key, ObservableValue<Optional<MaintenanceStep>> step, String action) {
    return Command.of(
        key,
        derive(() -> step.getValue().isPresent() && !job.isRunning(), step, job.running()),
        () -> run(step.getValue().orElseThrow(), action));
  }

  void close() {
    if (!job.isRunning()) {
      closed.run();
    }
  }

  private void run(MaintenanceStep step, String action) {
    job.start(
        progress -> {
          context.journal().run(table, step.branch(), action, step.write());
          return Texts.of("upkeep.done");
        },
        done -> end(() -> context.tell(done)),
        failure -> end(() -> context.report(failure)));
  }

  private void end(Runnable report) {
    report.run();
    closed.run();
  }
}
