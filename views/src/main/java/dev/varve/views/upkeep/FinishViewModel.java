package dev.varve.views.upkeep;

import static dev.varve.views.common.Derived.constant;

import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.table.TableInfo;
import dev.varve.views.common.Command;
import dev.varve.views.common.Context;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Optional;

/** Says what a half-made rollback lacks, and writes that when the user confirms. */
public final class FinishViewModel implements Sheet {
  private final MaintenanceStep step;
  private final MaintenanceRunner runner;

  public FinishViewModel(MaintenanceStep step, TableInfo table, Runnable closed, Context context) {
    this.step = step;
    this.runner = new MaintenanceRunner(table, closed, context);
  }

  public List<String> lines() {
    return List.of(step.description(), Texts.of("upkeep.finishText"));
  }

  public Command confirm() {
    return runner.command(
        "upkeep.finish", constant(Optional.of(step)), Texts.of("upkeep.finishTitle"));
  }

  public void close() {
    runner.close();
  }
}
