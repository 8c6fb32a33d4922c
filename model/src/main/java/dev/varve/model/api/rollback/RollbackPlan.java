package dev.varve.model.api.rollback;

import dev.varve.model.api.write.Plan;

/** A rollback that is worked out and not yet written. */
public interface RollbackPlan extends Plan<RollbackPreview> {}
