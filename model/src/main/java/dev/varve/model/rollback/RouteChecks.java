package dev.varve.model.rollback;

import dev.varve.model.compare.SchemaChange;
import dev.varve.model.table.Snapshot;
import dev.varve.model.table.Table;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** The checks of a rollback that need only the history. */
public final class RouteChecks {
  private RouteChecks() {}

  public static List<Check> of(
      Table table,
      RollbackRoute route,
      List<SchemaChange> schemaChanges,
      ZoneId zone,
      Instant now) {
    List<Check> checks = new ArrayList<>();
    Snapshot target = route.target();
    if (target.id().equals(route.head().id()) && schemaChanges.isEmpty()) {
      checks.add(
          new Check.Refusal(
              "There is nothing to roll back: snapshot "
                  + target.id()
                  + " is the head of "
                  + route.branch()
                  + ", and the schema has not changed since.",
              "Choose an earlier snapshot."));
    }
    if (route.restored().stream().anyMatch(snapshot -> !route.branch().equals(snapshot.branch()))) {
      checks.add(
          new Check.Warning(
              "Snapshot "
                  + target.id().brief()
                  + " is not from the history of "
                  + route.branch()
                  + ", so this brings in commits that "
                  + route.branch()
                  + " does not have."));
    }
    Snapshot oldest =
        route.undone().isEmpty() ? null : route.undone().get(route.undone().size() - 1);
    if (oldest != null && oldest.base() != null && table.history().find(oldest.base()).isEmpty()) {
      checks.add(
          new Check.Warning(
              "Some commits made since the target have expired. They are undone too, but cannot be"
                  + " listed."));
    }
    table.info().notices().forEach(notice -> checks.add(new Check.Warning(notice)));
    WriteRhythm.describe(table.history(), route.branch(), zone, now)
        .ifPresent(text -> checks.add(new Check.Warning(text)));
    return checks;
  }
}
