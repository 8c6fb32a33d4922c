package dev.varve.model.api.write;

import dev.varve.model.api.table.ReadableTable;
import dev.varve.model.api.table.SnapshotId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot that was written.
 *
 * @param notes what was not restored and what to do next, in plain words
 */
public record CommitResult(SnapshotId snapshot, @Nullable String keptAsTag, List<String> notes) {
  /** Puts the format's own notes between those that hold for every table. */
  public static CommitResult of(
      ReadableTable table,
      SnapshotId snapshot,
      @Nullable String keptAsTag,
      List<String> formatNotes) {
    List<String> notes = new ArrayList<>(table.info().notices());
    notes.addAll(formatNotes);
    notes.add(
        "Tables and reports that were built from the earlier rows keep them until they are"
            + " rebuilt.");
    return new CommitResult(snapshot, keptAsTag, notes);
  }
}
