package dev.varve.model.format.iceberg.write;

import dev.varve.model.Progress;
import dev.varve.model.api.TableWriter;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.write.BranchWriter;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.api.write.RefPlan;
import dev.varve.model.format.iceberg.metadata.TableState;
import java.util.Optional;
import java.util.Set;

/** Plans the writes to an Iceberg table. */
public record IcebergTableWriter(ReadableTable table, TableState state) implements TableWriter {
  @Override
  public RollbackPlan planRollback(RollbackRequest request, Progress progress) {
    return new IcebergRollback(table, state, request, progress);
  }

  @Override
  public BranchWriter branch(String name) {
    return new IcebergWriter(table, state, name);
  }

  @Override
  public RefPlan planRef(RefChange change, Set<Consent> consents) {
    return IcebergRefs.plan(table, state, change, consents);
  }

  @Override
  public Optional<Check.Refusal> refusal() {
    return IcebergRefusals.evident(state).stream().findFirst();
  }
}
