package dev.varve.model.ops.trend;

import dev.varve.model.Progress;
import dev.varve.model.api.Table;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.ops.find.Trace;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A metric through all that was committed to a branch, undone commits too.
 *
 * @param by the column of the groups, with a type that holds its values of every snapshot
 * @param valueType likewise for the metric
 * @param points oldest first, and within a snapshot by group, null last
 * @param gaps oldest first
 */
public record Trend(@Nullable Field by, DataType valueType, List<Point> points, List<Gap> gaps) {

  /**
   * @param group null also where the trend has no groups
   */
  public record Point(Snapshot snapshot, @Nullable Object group, @Nullable Object value) {}

  /** A snapshot that gives no figure, and why, as a sentence. */
  public record Gap(Snapshot snapshot, String reason) {}

  /** A snapshot that cannot be read is a gap. A server's failure, or too many groups, ends it. */
  public static Trend of(Table opened, TrendRequest request, Progress progress) {
    Table table = opened.whole();
    List<Snapshot> snapshots = Trace.snapshotsOf(table.history(), request.branch());
    Figures figures = new Figures(request.by());
    Batches batches = new Batches(request, figures, progress);
    Samples samples = new Samples(table, request, batches, figures, progress);
    if (request.per() == TrendRequest.Per.COMMIT) {
      samples.ofCommits(snapshots);
    } else {
      samples.ofSnapshots(snapshots);
    }
    batches.flush();
    return figures.toTrend(table.history());
  }

  /** The points as snapshot, committed_at, the group if there are any, and value. */
  public Relation rows() {
    return TrendRows.of(this);
  }
}
