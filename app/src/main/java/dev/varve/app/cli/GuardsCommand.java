package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.VarveException;
import dev.varve.model.rollback.Upkeep;
import dev.varve.model.table.Table;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "guards",
    description =
        "List the tags that protect rollbacks from expiry, or release those that are no longer"
            + " needed.")
final class GuardsCommand implements Runnable {
  enum Action {
    LIST,
    RELEASE
  }

  @ParentCommand private VarveCommand root;

  @Parameters(index = "0", paramLabel = "list|release")
  private Action action;

  @Parameters(index = "1", paramLabel = "TABLE", description = TableCommand.DESCRIPTION)
  private String table;

  @Option(names = "--yes", description = "Release them. Without it, only say which would go.")
  private boolean yes;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public void run() {
    Table opened = root.open(table);
    Upkeep upkeep = opened.upkeep();
    List<Upkeep.Guard> guards = upkeep.guards();
    Optional<Upkeep.Chore> release = upkeep.release().filter(chore -> action == Action.RELEASE);
    if (action == Action.RELEASE && release.isEmpty() && !guards.isEmpty()) {
      throw new VarveException(
          "No guard can be released yet: " + guards.get(0).heldBecause() + ".",
          "Nothing was written. Try again later.");
    }
    release
        .filter(chore -> yes)
        .ifPresent(
            chore ->
                root.journal()
                    .run(opened.info(), chore.branch(), "release guard tags", chore.write()));
    boolean released = yes && release.isPresent();
    Terminal terminal = root.terminal();
    if (json) {
      ObjectNode result = Json.object();
      ArrayNode array = result.putArray("guards");
      guards.forEach(
          guard ->
              array
                  .addObject()
                  .put("tag", guard.tag())
                  .put("snapshot", guard.snapshot().toString())
                  .put("held_because", guard.heldBecause())
                  .put("released", released && guard.heldBecause() == null));
      terminal.json(result);
      return;
    }
    guards.forEach(
        guard ->
            terminal.line(
                guard.tag()
                    + "  on snapshot "
                    + guard.snapshot()
                    + ": "
                    + (guard.heldBecause() != null
                        ? "still needed, because " + guard.heldBecause()
                        : released ? "released" : "no longer needed")));
    if (guards.isEmpty()) {
      terminal.line("This table has no guard tags.");
    }
    release
        .filter(chore -> !yes)
        .ifPresent(
            chore -> terminal.line(chore.description() + " Nothing was written; add --yes."));
  }
}
