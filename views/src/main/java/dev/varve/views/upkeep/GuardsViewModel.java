package dev.varve.views.upkeep;

import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.Guards;
import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.views.common.Command;
import dev.varve.views.common.Context;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/**
 * Lists a table's guard tags, and previews releasing them and making the rows safe without them.
 */
public final class GuardsViewModel implements Sheet {
  private record Found(
      List<String> lines, Optional<MaintenanceStep> release, Optional<MaintenanceStep> secure) {}

  private final MaintenanceRunner runner;
  private final ObjectProperty<Found> found =
      new SimpleObjectProperty<>(
          new Found(List.of(Texts.of("upkeep.looking")), Optional.empty(), Optional.empty()));

  public GuardsViewModel(Table table, Runnable closed, Context context) {
    this.runner = new MaintenanceRunner(table.info(), closed, context);
    context
        .newJob()
        .start(
            progress -> look(table.writer().guards()),
            found::set,
            failure ->
                found.set(
                    new Found(
                        List.of(failure.problem(), failure.remedy()),
                        Optional.empty(),
                        Optional.empty())));
  }

  public ObservableValue<List<String>> lines() {
    return found.map(Found::lines);
  }

  public Command release() {
    return runner.command(
        "upkeep.release", found.map(Found::release), Texts.of("upkeep.releaseAction"));
  }

  public Command secure() {
    return runner.command(
        "upkeep.secure", found.map(Found::secure), Texts.of("upkeep.secureAction"));
  }

  public void close() {
    runner.close();
  }

  private static Found look(Guards guards) {
    Optional<MaintenanceStep> release = guards.release();
    Optional<MaintenanceStep> secure = guards.secure();
    List<String> lines = new ArrayList<>(guards.dangers());
    lines.add(Texts.of(secure.isPresent() ? "upkeep.unsafe" : "upkeep.safe"));
    secure.ifPresent(step -> step.description().lines().forEach(lines::add));
    guards
        .list()
        .forEach(
            guard ->
                lines.add(
                    guard.heldBecause() == null
                        ? Texts.of("upkeep.free", guard.tag(), guard.snapshot())
                        : Texts.of(
                            "upkeep.held", guard.tag(), guard.snapshot(), guard.heldBecause())));
    release.ifPresent(step -> lines.add(Texts.of("upkeep.releasable", step.description())));
    return new Found(lines, release, secure);
  }
}
