package dev.varve.views.timeline;

import dev.varve.model.api.table.SnapshotId;
import java.util.Map;
import java.util.Optional;

/**
 * A figure for the timeline to draw in place of the row count.
 *
 * @param heights lacks the snapshots that have no value
 * @param texts what to say of each snapshot that was measured
 * @param turns true where a count appears, false where it disappears
 */
public record Plot(
    String label,
    Map<SnapshotId, Double> heights,
    Map<SnapshotId, String> texts,
    Map<SnapshotId, Boolean> turns) {
  Optional<String> textAt(Stop stop) {
    return stop.commit().map(commit -> texts.get(commit.id()));
  }
}
