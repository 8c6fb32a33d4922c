package dev.varve.model.api;

import dev.varve.model.Progress;
import dev.varve.model.api.rollback.Guards;
import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.rollback.RollbackPlan;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.write.BranchWriter;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.api.write.RefPlan;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Plans the writes to a table, from the state that it was opened in. Planning writes nothing. */
public interface TableWriter {
  RollbackPlan planRollback(RollbackRequest request, Progress progress);

  /** The way to change this branch's rows. */
  BranchWriter branch(String name);

  /** Works out how a branch or a tag would be created or deleted. */
  RefPlan planRef(RefChange change, Set<Consent> consents);

  /** Why the format rules out every write, as far as that is known without reading a file. */
  Optional<Check.Refusal> refusal();

  /** The steps that rollbacks which stopped half way still lack. */
  default List<MaintenanceStep> unfinished() {
    return List.of();
  }

  default Guards guards() {
    return Guards.NONE;
  }
}
