package dev.varve.app.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Times;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.api.table.WriteMark;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "log", description = "List the snapshots, oldest first, with branches and tags.")
final class LogCommand extends TableCommand {
  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(Terminal terminal) {
    Table table = open();
    if (json) {
      terminal.json(toJson(table));
      return;
    }
    History history = table.history();
    terminal.line(
        table.info().name()
            + ": "
            + table.info().formatLabel()
            + ", "
            + Words.count(history.snapshots().size(), "snapshot"));
    notices(table).forEach(terminal::line);
    TextTable lines =
        new TextTable(
            terminal,
            List.of("snapshot", "time", "branch", "operation", "rows", "notes"),
            column -> column == 4);
    for (Snapshot snapshot : history.snapshots()) {
      lines.add(
          List.of(
              snapshot.id().toString(),
              Times.exact(snapshot.time(), zone()),
              requireNonNullElse(snapshot.branch(), "-"),
              snapshot.describe(),
              Objects.toString(snapshot.figures().rows(), ""),
              notes(history, snapshot)));
    }
    lines.finish();
  }

  private static String notes(History history, Snapshot snapshot) {
    List<String> notes = new ArrayList<>();
    history
        .refsAt(snapshot.id())
        .forEach(ref -> notes.add((ref.isBranch() ? "head of " : "tag ") + ref.name()));
    if (history.changesSchema(snapshot)) {
      notes.add("schema changed");
    }
    if (snapshot.intermediate() != null) {
      notes.add("intermediate");
    }
    if (history.isUndone(snapshot.id())) {
      notes.add("undone");
    }
    snapshot.reason().ifPresent(reason -> notes.add("\"" + reason + "\""));
    notes.addAll(snapshot.warnings());
    return String.join("; ", notes);
  }

  private static ObjectNode toJson(Table table) {
    History history = table.history();
    ObjectNode log =
        Json.object()
            .put("format", table.info().format())
            .put("current", Json.id(history.head(Ref.MAIN).orElse(null)));
    ArrayNode snapshots = log.putArray("snapshots");
    for (Snapshot snapshot : history.snapshots()) {
      ObjectNode entry =
          snapshots
              .addObject()
              .put("id", Json.id(snapshot))
              .put("parent", Objects.toString(snapshot.parent(), null))
              .put("timestamp_ms", snapshot.time().toEpochMilli())
              .put("operation", snapshot.operationName());
      Json.putIfPresent(
          entry, "branch", Ref.MAIN.equals(snapshot.branch()) ? null : snapshot.branch());
      if (snapshot.rollback() != null) {
        entry.put("rollback_of", snapshot.rollback().target().toString());
      }
      snapshot
          .write()
          .map(WriteMark::reverts)
          .ifPresent(id -> entry.put("revert_of", id.toString()));
      snapshot.reason().ifPresent(reason -> entry.put("reason", reason));
      Json.putIfPresent(entry, "intermediate", snapshot.intermediate());
      if (!snapshot.warnings().isEmpty()) {
        entry.set("warnings", Json.strings(snapshot.warnings()));
      }
    }
    ArrayNode refs = log.putArray("refs");
    for (Ref ref : history.refs()) {
      ObjectNode entry =
          refs.addObject()
              .put("name", ref.name())
              .put("type", ref.isBranch() ? "branch" : "tag")
              .put("snapshot", Objects.toString(ref.snapshot(), null));
      Json.putIfPresent(
          entry,
          "branch",
          Optional.ofNullable(ref.snapshot())
              .map(SnapshotId::scope)
              .filter(scope -> !ref.isBranch() && !List.of("", Ref.MAIN).contains(scope))
              .orElse(null));
      if (ref.kind() == Ref.Kind.GUARD) {
        entry.put("guard", true);
      }
    }
    return log.set(
        "warnings",
        Json.strings(
            Stream.concat(notices(table).stream(), GuardsCommand.dangers(table).stream())
                .toList()));
  }

  private static List<String> notices(Table table) {
    return Stream.concat(
            table.info().warnings().stream(),
            table.writer().unfinished().stream()
                .map(step -> step.description() + " \"varve rollback --finish\" completes it."))
        .toList();
  }
}
