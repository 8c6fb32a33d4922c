package dev.varve.app.cli;

import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.table.Selector;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rollback",
    description =
        "Restore a snapshot's rows and schema as a new snapshot. Without --yes, only preview it.")
final class RollbackCommand extends TableCommand {
  @Mixin private AtOptions at;

  @Option(names = "--undo", description = "Take back the write by Varve that is the head.")
  private boolean undo;

  @Option(names = "--finish", description = "Complete a rollback that stopped half way.")
  private boolean finish;

  @Mixin private WriteOptions write;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(Terminal terminal) {
    RollbackRequest request = request();
    Table table = open();
    write.requireExpected(table, at.branch());
    if (finish) {
      finish(table, terminal);
      return;
    }
    RollbackPlan plan = table.writer().planRollback(request, terminal.progress());
    write.carryOut(plan, new RollbackReport(table.info(), plan.preview(), zone(), terminal, json));
  }

  private void finish(Table table, Terminal terminal) {
    boolean yes = write.confirmed();
    MaintenanceStep step =
        table.writer().unfinished().stream()
            .filter(found -> found.branch().equals(at.branch()))
            .findFirst()
            .orElseThrow(
                () ->
                    new VarveException(
                        "No rollback on " + at.branch() + " is waiting to be finished.",
                        "Nothing was written."));
    if (yes) {
      table.requireWritable();
      write.journal().run(table.info(), step.branch(), "finish a rollback", step.write());
    }
    if (json) {
      String head = Json.id(table.history().head(at.branch()).orElse(null));
      terminal.json(
          Json.object()
              .put("committed", yes)
              .put("outcome", yes ? "committed" : "previewed")
              .put("state", table.state())
              .put("head", head)
              .put("snapshot", yes ? head : null)
              .set("warnings", Json.strings(List.of(step.description()))));
    } else {
      terminal.line(
          step.description()
              + (yes ? " It is finished now." : " Nothing was written; add --yes to finish it."));
    }
  }

  private RollbackRequest request() {
    Optional<Selector> target = at.past(this);
    if (Stream.of(target.isPresent(), undo, finish).filter(given -> given).count() != 1) {
      throw wrongUsage("Give one of --snapshot, --tag, --as-of, --undo and --finish.");
    }
    return new RollbackRequest(at.branch(), target.orElse(null), write.consents(), zone());
  }
}
