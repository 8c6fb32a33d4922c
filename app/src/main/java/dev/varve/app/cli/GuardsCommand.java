package dev.varve.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.Guards.Guard;
import dev.varve.model.api.rollback.MaintenanceStep;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "guards",
    description =
        "List the tags that keep expiry from deleting rows, release those that are no longer"
            + " needed, or make the rows need none.")
final class GuardsCommand implements Runnable {
  enum Action {
    LIST,
    RELEASE,
    SECURE
  }

  @ParentCommand private VarveCommand root;

  @Parameters(index = "0", paramLabel = "list|release|secure")
  private Action action;

  @Parameters(index = "1", paramLabel = "TABLE", description = TableCommand.DESCRIPTION)
  private String table;

  @Option(names = "--yes", description = "Write it. Without it, only say what would be done.")
  private boolean yes;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  public void run() {
    Table opened = root.open(table);
    List<Guard> guards = opened.writer().guards().list();
    Optional<MaintenanceStep> securing =
        action == Action.RELEASE ? Optional.empty() : opened.writer().guards().secure();
    Optional<MaintenanceStep> asked =
        switch (action) {
          case LIST -> Optional.empty();
          case RELEASE -> release(opened, guards);
          case SECURE -> securing;
        };
    boolean written = yes && asked.isPresent();
    if (written) {
      opened.requireWritable();
      root.journal()
          .run(
              opened.info(),
              asked.get().branch(),
              action == Action.RELEASE ? "release guard tags" : "make safe without guard tags",
              asked.get().write());
    }
    boolean released = written && action == Action.RELEASE;
    Terminal terminal = root.terminal();
    if (json) {
      ObjectNode result = toJson(guards, released);
      if (action != Action.RELEASE) {
        result.put("secure", written || securing.isEmpty());
      }
      terminal.json(
          result
              .put("committed", written)
              .set(
                  "warnings",
                  Json.strings(
                      written && !released ? List.of() : opened.writer().guards().dangers())));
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
    if (asked.isPresent() && !released) {
      (asked.get().description()
              + (written ? " It is written." : " Nothing was written; add --yes."))
          .lines()
          .forEach(terminal::line);
    } else if (securing.isPresent()) {
      terminal.line("The current rows depend on tags. \"varve guards secure\" ends that.");
    } else if (action == Action.SECURE || (action == Action.LIST && !guards.isEmpty())) {
      terminal.line("The current rows depend on no tag.");
    }
  }

  private static Optional<MaintenanceStep> release(Table opened, List<Guard> guards) {
    Optional<MaintenanceStep> release = opened.writer().guards().release();
    Optional<Guard> ofRollback =
        guards.stream().filter(guard -> guard.branch() == null).findFirst();
    if (release.isEmpty() && ofRollback.isPresent()) {
      throw new VarveException(
          "No guard can be released yet: " + ofRollback.get().heldBecause() + ".",
          "Nothing was written. Try again later. \"varve guards secure\" makes the current rows"
              + " safe now.");
    }
    return release;
  }

  private static ObjectNode toJson(List<Guard> guards, boolean released) {
    ObjectNode result = Json.object();
    ArrayNode array = result.putArray("guards");
    guards.forEach(
        guard ->
            array
                .addObject()
                .put("tag", guard.tag())
                .put("snapshot", guard.snapshot().toString())
                .put("branch", guard.branch())
                .put("held_because", guard.heldBecause())
                .put("released", released && guard.heldBecause() == null));
    return result;
  }

  static List<String> dangers(Table table) {
    return table.writer().guards().dangers().stream()
        .map(danger -> danger + " \"varve guards secure\" makes the table safe.")
        .toList();
  }
}
