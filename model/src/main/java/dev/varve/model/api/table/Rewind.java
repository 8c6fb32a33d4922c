package dev.varve.model.api.table;

import org.jspecify.annotations.Nullable;

/**
 * A branch going back to an earlier state.
 *
 * @param written the snapshot that the rollback wrote, or null if it only moved the branch's
 *     pointer
 */
public record Rewind(SnapshotId previousHead, SnapshotId target, @Nullable SnapshotId written) {}
