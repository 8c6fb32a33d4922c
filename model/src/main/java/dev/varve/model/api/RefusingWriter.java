package dev.varve.model.api;

import dev.varve.model.Progress;
import dev.varve.model.api.rollback.Guards;
import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.api.write.BranchWriter;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.api.write.RefPlan;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses a write to a read-only table before any work goes into planning it. */
record RefusingWriter(TableInfo table, TableWriter format) implements TableWriter {
  @Override
  public Optional<Check.Refusal> refusal() {
    return Check.refusals(Check.ofTable(table)).stream().findFirst().or(format::refusal);
  }

  @Override
  public RollbackPlan planRollback(RollbackRequest request, Progress progress) {
    requireWritable();
    return format.planRollback(request, progress);
  }

  @Override
  public BranchWriter branch(String name) {
    requireWritable();
    return format.branch(name);
  }

  @Override
  public RefPlan planRef(RefChange change, Set<Consent> consents) {
    requireWritable();
    return format.planRef(change, consents);
  }

  @Override
  public List<MaintenanceStep> unfinished() {
    return format.unfinished();
  }

  @Override
  public Guards guards() {
    return format.guards();
  }

  void requireWritable() {
    Optional<Check.Refusal> refusal = refusal();
    if (refusal.isPresent()) {
      throw refusal.get().toException();
    }
  }
}
