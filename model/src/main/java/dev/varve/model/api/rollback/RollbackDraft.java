package dev.varve.model.api.rollback;

import dev.varve.model.Progress;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.Version;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.FileChecks;
import dev.varve.model.api.write.Size;
import dev.varve.model.api.write.WriteRhythm;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SchemaChange;
import dev.varve.model.types.SchemaDiff;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Collects a format's checks, and adds those that are the same in every format. */
public final class RollbackDraft {
  private final ReadableTable table;
  private final ZoneId zone;
  private final RollbackRoute route;
  private final Progress progress;
  private final List<SchemaChange> schemaChanges;
  private final List<Check> checks = new ArrayList<>();

  /**
   * @param restored the schema that will be current afterwards
   */
  public RollbackDraft(
      ReadableTable table,
      RollbackRequest request,
      RollbackRoute route,
      Schema restored,
      Progress progress) {
    this.table = table;
    this.zone = request.zone();
    this.route = route;
    this.progress = progress;
    this.schemaChanges =
        SchemaDiff.between(table.currentSchema(route.branch()), restored).changes();
    checkRoute();
  }

  public boolean changesSchema() {
    return !schemaChanges.isEmpty();
  }

  public void add(Collection<? extends Check> more) {
    checks.addAll(more);
  }

  public void warn(String text) {
    checks.add(new Check.Warning(text));
  }

  public RollbackPreview finish(String undoWindow, boolean canKeep) {
    Version target = table.resolve(Selector.of(route.target().id()));
    Version current = table.resolve(new Selector.Head(route.branch()));
    Size before = Size.of(current, progress);
    checks.add(FileChecks.present(target, progress));
    if (before.files() != null) {
      current
          .caveat()
          .ifPresent(
              text ->
                  warn(
                      "The counts leave out changes that are undone as well. "
                          + text.replaceFirst("^This snapshot", "The head")));
    }
    return new RollbackPreview(
        table.state(),
        route,
        before,
        Size.of(target, progress),
        schemaChanges,
        List.copyOf(checks),
        undoWindow,
        canKeep);
  }

  private void checkRoute() {
    Snapshot target = route.target();
    if (target.id().equals(route.head().id()) && !changesSchema()) {
      checks.add(
          new Check.Refusal(
              "There is nothing to roll back: snapshot "
                  + target.id()
                  + " is the head of "
                  + route.branch()
                  + ", and the schema has not changed since.",
              "Choose an earlier snapshot."));
    }
    if (target.intermediate() != null) {
      warn(
          "Snapshot "
              + target.id().brief()
              + " is only half of a change. "
              + target.intermediate()
              + " You probably want the one before or after it.");
    }
    if (route.restored().stream().anyMatch(snapshot -> !route.branch().equals(snapshot.branch()))) {
      warn(
          "Snapshot "
              + target.id().brief()
              + " is not from the history of "
              + route.branch()
              + ", so this brings in commits that "
              + route.branch()
              + " does not have.");
    }
    Snapshot oldest =
        route.undone().isEmpty() ? null : route.undone().get(route.undone().size() - 1);
    if (oldest != null && oldest.base() != null && table.history().find(oldest.base()).isEmpty()) {
      warn(
          "Some commits made since the target have expired. They are undone too, but cannot be"
              + " listed.");
    }
    checks.addAll(Check.ofTable(table.info()));
    WriteRhythm.describe(table.history(), route.branch(), zone, Instant.now())
        .ifPresent(this::warn);
  }
}
