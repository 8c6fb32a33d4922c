package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Times;
import dev.varve.model.Words;
import dev.varve.model.compare.SchemaChange;
import dev.varve.model.rollback.Check;
import dev.varve.model.rollback.RollbackPreview;
import dev.varve.model.rollback.RollbackResult;
import dev.varve.model.rollback.RollbackRoute;
import dev.varve.model.table.Count;
import dev.varve.model.table.Snapshot;
import dev.varve.model.table.SnapshotId;
import dev.varve.model.table.TableInfo;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints a rollback's preview and what came of it. */
record RollbackReport(
    TableInfo table, RollbackPreview preview, ZoneId zone, Terminal terminal, boolean json) {
  private static final int MOST_COMMITS_LISTED = 20;

  void previewed() {
    if (json) {
      terminal.json(toJson("previewed", null));
      return;
    }
    printPreview();
    terminal.line("");
    terminal.line(
        preview.undoWindow() + (preview.canKeep() ? " --keep-days N keeps it with a tag." : ""));
    terminal.line(
        "Nothing was written. To write exactly this, add: --yes --expect-state " + preview.state());
  }

  void committed(RollbackResult result) {
    if (json) {
      ObjectNode report =
          toJson("committed", result.snapshot()).set("notes", Json.strings(result.notes()));
      Json.putIfPresent(report, "kept_as_tag", result.keptAsTag());
      terminal.json(report);
      return;
    }
    printPreview();
    terminal.line("");
    terminal.line(
        "Done: the new head is snapshot "
            + result.snapshot()
            + "."
            + (result.keptAsTag() == null
                ? ""
                : " The state before it is tagged " + result.keptAsTag() + "."));
    result.notes().forEach(note -> terminal.line("  " + note));
  }

  void stopped(String outcome, @Nullable SnapshotId written) {
    if (json) {
      terminal.json(toJson(outcome, written));
    }
  }

  private void printPreview() {
    RollbackRoute route = preview.route();
    terminal.line(
        "Roll back "
            + table.name()
            + " ("
            + route.branch()
            + ") to snapshot "
            + route.target().id()
            + " of "
            + Times.full(route.target().time(), zone));
    terminal.line(
        "  rows: "
            + known(preview.before().rows())
            + " now, "
            + known(preview.after().rows())
            + " after");
    terminal.line(
        "  data files: "
            + known(preview.before().files())
            + " now, "
            + known(preview.after().files())
            + " after");
    section("Commits this undoes", commits(route.undone()));
    section("Commits this brings back", commits(route.restored()));
    section(
        "Schema", preview.schemaChanges().stream().map(SchemaChange::describeAsRestored).toList());
    section(
        "Checks",
        preview.checks().stream()
            .map(check -> (check instanceof Check.Passed ? "ok  " : "!   ") + check.text())
            .toList());
  }

  private List<String> commits(List<Snapshot> snapshots) {
    Stream<String> listed =
        snapshots.stream()
            .limit(MOST_COMMITS_LISTED)
            .map(
                snapshot ->
                    snapshot.id()
                        + "  "
                        + Times.full(snapshot.time(), zone)
                        + "  "
                        + snapshot.describe());
    int more = snapshots.size() - MOST_COMMITS_LISTED;
    return Stream.concat(
            listed, more > 0 ? Stream.of("and " + Words.number(more) + " more") : Stream.empty())
        .toList();
  }

  private void section(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      terminal.line("");
      terminal.line(title + ":");
      lines.forEach(line -> terminal.line("  " + line));
    }
  }

  private static String known(@Nullable Object figure) {
    return Objects.toString(figure, "unknown");
  }

  private ObjectNode toJson(String outcome, @Nullable SnapshotId written) {
    RollbackRoute route = preview.route();
    ObjectNode report =
        Json.object()
            .put("committed", written != null)
            .put("outcome", outcome)
            .put("state", preview.state())
            .put("target", Json.id(route.target()))
            .put("head", Json.id(route.head()))
            .put("snapshot", Objects.toString(written, null));
    report.set("undoes", Json.strings(route.undone().stream().map(Snapshot::id).toList()));
    report.set("schema", Json.schemaChanges(preview.schemaChanges()));
    report.set("warnings", Json.strings(preview.warnings()));
    report.set("before", size(preview.before()));
    report.set("after", size(preview.after()));
    return report.put("undo", preview.undoWindow());
  }

  private static ObjectNode size(RollbackPreview.Size size) {
    Count rows = size.rows();
    return Json.object()
        .put("rows", rows == null ? null : Long.valueOf(rows.value()))
        .put("rows_exact", rows != null && rows.exact())
        .put("files", size.files());
  }
}
