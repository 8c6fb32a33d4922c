package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.Preview;
import dev.varve.model.api.write.Size;
import dev.varve.model.ops.diff.RowEffect;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints a write's preview and what came of it. */
abstract class Report {
  final TableInfo table;
  final Terminal terminal;
  private final Preview preview;
  private final boolean json;

  Report(TableInfo table, Preview preview, Terminal terminal, boolean json) {
    this.table = table;
    this.preview = preview;
    this.terminal = terminal;
    this.json = json;
  }

  /** All that comes before the checks. */
  abstract void printPreview();

  /** Adds the fields that only this kind of write has. */
  abstract void describe(ObjectNode report);

  /** Counts what the write comes to, if this kind of report shows that. */
  @Nullable RowEffect countEffect() {
    return null;
  }

  /** Whether the preview tells something that a refusal's words do not. */
  boolean explainsRefusal() {
    return false;
  }

  final void refused() {
    if (explainsRefusal()) {
      if (json) {
        terminal.json(toJson("previewed", null));
      } else {
        printPreview();
      }
      terminal.flush();
    }
  }

  final void previewed() {
    if (json) {
      terminal.json(toJson("previewed", null));
      return;
    }
    printAll();
    terminal.line(
        preview.undoWindow() + (preview.canKeep() ? " --keep-days N keeps it with a tag." : ""));
    terminal.line(
        "Nothing was written. To write exactly this, add: --yes --expect-state " + preview.state());
  }

  final void committed(CommitResult result) {
    if (json) {
      ObjectNode report =
          toJson("committed", result.snapshot()).set("notes", Json.strings(result.notes()));
      Json.putIfPresent(report, "kept_as_tag", result.keptAsTag());
      terminal.json(report);
      return;
    }
    printAll();
    terminal.line(
        "Done: the new head is snapshot "
            + result.snapshot()
            + "."
            + (result.keptAsTag() == null
                ? ""
                : " The state before it is tagged " + result.keptAsTag() + "."));
    result.notes().forEach(note -> terminal.line("  " + note));
  }

  final void stopped(String outcome, @Nullable SnapshotId written) {
    if (json) {
      terminal.json(toJson(outcome, written));
    }
  }

  final void section(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      terminal.line("");
      terminal.line(title + ":");
      lines.forEach(line -> terminal.line("  " + line));
    }
  }

  final void figure(String name, @Nullable Object before, @Nullable Object after) {
    terminal.line(
        "  "
            + name
            + ": "
            + Objects.toString(before, "unknown")
            + " now, "
            + Objects.toString(after, "unknown")
            + " after");
  }

  private void printAll() {
    printPreview();
    section(
        "Checks",
        preview.checks().stream()
            .map(check -> (check instanceof Check.Passed ? "ok  " : "!   ") + check.text())
            .toList());
    terminal.line("");
  }

  private ObjectNode toJson(String outcome, @Nullable SnapshotId written) {
    ObjectNode report =
        Json.object()
            .put("committed", written != null)
            .put("outcome", outcome)
            .put("state", preview.state())
            .put("snapshot", Objects.toString(written, null));
    describe(report);
    report.set("warnings", Json.strings(preview.warnings()));
    report.set("before", size(preview.before()));
    report.set("after", size(preview.after()));
    return report.put("undo", preview.undoWindow());
  }

  private static ObjectNode size(Size size) {
    Count rows = size.rows();
    return Json.object()
        .put("rows", rows == null ? null : Long.valueOf(rows.value()))
        .put("rows_exact", rows != null && rows.exact())
        .put("files", size.files());
  }
}
