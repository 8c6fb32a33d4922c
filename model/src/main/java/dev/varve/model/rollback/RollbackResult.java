package dev.varve.model.rollback;

import dev.varve.model.table.SnapshotId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rollback that was written.
 *
 * @param notes what was not restored and what to do next, in plain words
 */
public record RollbackResult(SnapshotId snapshot, @Nullable String keptAsTag, List<String> notes) {}
