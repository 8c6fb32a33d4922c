package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.Times;
import dev.varve.model.Words;
import dev.varve.model.api.rollback.RollbackPreview;
import dev.varve.model.api.rollback.RollbackRoute;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.types.SchemaChange;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** The report of a rollback. */
final class RollbackReport extends Report {
  private static final int MOST_COMMITS_LISTED = 20;

  private final RollbackPreview preview;
  private final ZoneId zone;

  RollbackReport(
      TableInfo table, RollbackPreview preview, ZoneId zone, Terminal terminal, boolean json) {
    super(table, preview, terminal, json);
    this.preview = preview;
    this.zone = zone;
  }

  @Override
  void printPreview() {
    RollbackRoute route = preview.route();
    terminal.line(
        "Roll back "
            + table.title()
            + " ("
            + route.branch()
            + ") to snapshot "
            + route.target().id()
            + " of "
            + Times.full(route.target().time(), zone));
    figure("rows", preview.before().rows(), preview.after().rows());
    figure("data files", preview.before().files(), preview.after().files());
    section("Commits this undoes", commits(route.undone()));
    section("Commits this brings back", commits(route.restored()));
    section(
        "Schema", preview.schemaChanges().stream().map(SchemaChange::describeAsRestored).toList());
  }

  @Override
  void describe(ObjectNode report) {
    RollbackRoute route = preview.route();
    report.put("target", Json.id(route.target())).put("head", Json.id(route.head()));
    report.set("undoes", Json.strings(route.undone().stream().map(Snapshot::id).toList()));
    report.set("schema", Json.schemaChanges(preview.schemaChanges()));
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
}
