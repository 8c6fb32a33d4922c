package dev.varve.app.cli;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.rollback.Check;
import dev.varve.model.rollback.Consent;
import dev.varve.model.rollback.OutcomeUnknownException;
import dev.varve.model.rollback.PartlyWrittenException;
import dev.varve.model.rollback.RollbackOptions;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.rollback.TableMovedException;
import dev.varve.model.rollback.Upkeep;
import dev.varve.model.table.Selector;
import dev.varve.model.table.Selectors;
import dev.varve.model.table.Snapshot;
import dev.varve.model.table.SnapshotId;
import dev.varve.model.table.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "rollback",
    description =
        "Restore a snapshot's rows and schema as a new snapshot. Without --yes, only preview it.")
final class RollbackCommand extends TableCommand {
  @Mixin private AtOptions at;

  @Option(names = "--undo", description = "Take back the rollback that is the head.")
  private boolean undo;

  @Option(names = "--finish", description = "Complete a rollback that stopped half way.")
  private boolean finish;

  @Option(names = "--reason", paramLabel = "TEXT", description = "Kept with the new snapshot.")
  private @Nullable String reason;

  @Option(
      names = "--keep-days",
      paramLabel = "N",
      description = "Keep the state being left as a tag for this many days.")
  private int keepDays;

  @Option(
      names = "--expect-head",
      paramLabel = "ID",
      description = "Stop with status 3 unless this is the head.")
  private @Nullable String expectedHead;

  @Option(
      names = "--expect-state",
      paramLabel = "TOKEN",
      description = "Stop with status 3 unless the table is in the state that a preview printed.")
  private @Nullable String expectedState;

  @Option(names = "--no-catalog", description = "Your word that no catalog manages this folder.")
  private boolean noCatalog;

  @Option(
      names = "--keep-partition-columns",
      description = "Keep columns that the table was later partitioned by, as optional ones.")
  private boolean keepPartitionColumns;

  @Option(
      names = "--rows-only",
      description = "On a branch that shares the table's schema, restore only the rows.")
  private boolean rowsOnly;

  @Option(names = "--yes", description = "Write it.")
  private boolean yes;

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Override
  void run(Terminal terminal) {
    RollbackRequest request = request();
    Table table = open();
    requireExpected(table);
    if (finish) {
      finish(table, terminal);
      return;
    }
    RollbackPlan plan = table.planRollback(request, new Progress());
    RollbackReport report =
        new RollbackReport(table.info(), plan.preview(), zone(), terminal, json);
    refuseIfNeeded(plan.preview().refusals());
    RollbackOptions options = new RollbackOptions(reason, keepDays);
    plan.preview().requireAllowed(options);
    if (!yes) {
      report.previewed();
      return;
    }
    try {
      report.committed(plan.commit(options));
    } catch (OutcomeUnknownException e) {
      report.stopped("unknown", null);
      throw e;
    } catch (PartlyWrittenException e) {
      report.stopped("partial", e.snapshot());
      throw e;
    }
  }

  private void finish(Table table, Terminal terminal) {
    Upkeep.Chore chore =
        table.upkeep().unfinished().stream()
            .filter(found -> found.branch().equals(at.branch()))
            .findFirst()
            .orElseThrow(
                () ->
                    new VarveException(
                        "No rollback on " + at.branch() + " is waiting to be finished.",
                        "Nothing was written."));
    if (yes) {
      chore.write().run();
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
              .set("warnings", Json.strings(List.of(chore.description()))));
    } else {
      terminal.line(
          chore.description()
              + (yes ? " It is finished now." : " Nothing was written; add --yes to finish it."));
    }
  }

  private RollbackRequest request() {
    Optional<Selector> target = at.past(this);
    if (Stream.of(target.isPresent(), undo, finish).filter(given -> given).count() != 1) {
      throw wrongUsage("Give one of --snapshot, --tag, --as-of, --undo and --finish.");
    }
    if (keepDays < 0) {
      throw wrongUsage("--keep-days cannot be negative.");
    }
    Set<Consent> consents = EnumSet.noneOf(Consent.class);
    if (noCatalog) {
      consents.add(Consent.NO_CATALOG);
    }
    if (rowsOnly) {
      consents.add(Consent.ROWS_ONLY);
    }
    if (keepPartitionColumns) {
      consents.add(Consent.KEEP_PARTITION_COLUMNS);
    }
    return new RollbackRequest(at.branch(), target.orElse(null), consents, zone());
  }

  private void requireExpected(Table table) {
    if (expectedHead != null) {
      long expected = AtOptions.id(expectedHead, this);
      Optional<SnapshotId> head =
          Selectors.find(table.history(), new Selector.Head(at.branch())).map(Snapshot::id);
      if (head.filter(id -> id.number() == expected).isEmpty()) {
        throw new TableMovedException(
            "The head of "
                + at.branch()
                + " is "
                + head.map(SnapshotId::toString).orElse("no snapshot")
                + ", not "
                + expected
                + ".");
      }
    }
    if (expectedState != null && !expectedState.strip().equals(table.state())) {
      throw TableMovedException.sincePreview();
    }
  }

  private static void refuseIfNeeded(List<Check.Refusal> refusals) {
    if (!refusals.isEmpty()) {
      throw new VarveException(
          refusals.stream()
              .map(
                  refusal -> refusal.text() + "\n" + refusal.remedy() + flagFor(refusal.liftedBy()))
              .collect(joining("\n")),
          "Nothing was written.");
    }
  }

  private static String flagFor(@Nullable Consent consent) {
    return consent == null ? "" : " (" + consent.flag() + ")";
  }
}
