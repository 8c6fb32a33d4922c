package dev.varve.model.format.paimon.write;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.TableWriter;
import dev.varve.model.api.rollback.Guards;
import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.rollback.RollbackRoute;
import dev.varve.model.api.write.BranchWriter;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.FileChecks;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.api.write.RefPlan;
import dev.varve.model.format.paimon.metadata.Branch;
import dev.varve.model.format.paimon.read.PaimonVersions;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans the writes to a Paimon table. */
public final class PaimonTableWriter implements TableWriter {
  private final PaimonVersions table;
  private final List<MaintenanceStep> unfinished;
  private final PaimonGuards guards;

  public PaimonTableWriter(PaimonVersions table) {
    this.table = table;
    this.unfinished =
        new RollbackEnding(table, table.folder()).unfinished(table.branches().values());
    this.guards = new PaimonGuards(table, table.folder(), List.copyOf(table.branches().values()));
  }

  @Override
  public RollbackPlan planRollback(RollbackRequest request, Progress progress) {
    RollbackRoute route = RollbackRoute.find(table.history(), request);
    if (!route.target().id().scope().equals(route.branch())) {
      throw new VarveException(
          "That snapshot belongs to the branch "
              + route.target().id().scope()
              + ", and a Paimon branch can only go back to one of its own.",
          "Choose a snapshot of " + route.branch() + ".");
    }
    Branch branch = table.branch(route.branch());
    return new PaimonRollback(
        table,
        table.folder(),
        branch,
        guards.endangeredByRollbacks(branch),
        request,
        route,
        progress);
  }

  @Override
  public BranchWriter branch(String name) {
    return new PaimonWriter(table, table.folder(), table.branch(name));
  }

  @Override
  public RefPlan planRef(RefChange change, Set<Consent> consents) {
    return new PaimonRefs(table, table.folder(), table.branches(), change.ref()).plan(change);
  }

  @Override
  public List<MaintenanceStep> unfinished() {
    return table.info().notCurrent() == null ? unfinished : List.of();
  }

  @Override
  public Guards guards() {
    return table.info().notCurrent() == null ? guards : Guards.NONE;
  }

  @Override
  public Optional<Check.Refusal> refusal() {
    return FileChecks.readOnly(table.folder().path());
  }
}
