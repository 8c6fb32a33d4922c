package dev.varve.model.rollback;

import dev.varve.model.commit.Plan;

/** A rollback that is worked out and not yet written. */
public interface RollbackPlan extends Plan<RollbackPreview> {}
