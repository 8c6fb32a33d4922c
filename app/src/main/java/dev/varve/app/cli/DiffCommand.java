package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.compare.Comparison;
import dev.varve.model.compare.SchemaChange;
import dev.varve.model.table.Selectors;
import dev.varve.model.table.Table;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compare the schemas of two snapshots.")
final class DiffCommand extends TableCommand {
  @Parameters(
      index = "1",
      paramLabel = "FROM",
      description = "A snapshot id, a tag or a branch; also BRANCH@ID or tag:NAME.")
  private String from;

  @Parameters(index = "2", paramLabel = "TO", description = "Likewise.")
  private String to;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(Terminal terminal) {
    Table table = open();
    Comparison comparison =
        Comparison.between(
            table.resolve(Selectors.parse(table.history(), from)),
            table.resolve(Selectors.parse(table.history(), to)));
    List<SchemaChange> changes = comparison.schema().changes();
    if (json) {
      ObjectNode diff = Json.object().set("schema", Json.schemaChanges(changes));
      if (comparison.partitioningChanged()) {
        diff.putObject("partitioning")
            .put("from", comparison.partitioningBefore().toString())
            .put("to", comparison.partitioningAfter().toString());
      }
      terminal.json(diff);
      return;
    }
    terminal.line("Schema: " + (changes.isEmpty() ? "no changes" : comparison.schema().tally()));
    changes.forEach(change -> terminal.line("  " + change.describe()));
    if (comparison.partitioningChanged()) {
      terminal.line(
          "Partitioning: from "
              + comparison.partitioningBefore()
              + " to "
              + comparison.partitioningAfter());
    }
  }
}
