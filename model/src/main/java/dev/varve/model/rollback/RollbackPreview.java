package dev.varve.model.rollback;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.compare.SchemaChange;
import dev.varve.model.table.Count;
import dev.varve.model.table.FileSplit;
import dev.varve.model.table.Scans;
import dev.varve.model.table.Split;
import dev.varve.model.table.TableFile;
import dev.varve.model.table.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All that a user is shown before a rollback.
 *
 * @param state changes with every commit to the table, schema changes included
 * @param schemaChanges from the current schema to the restored one
 * @param undoWindow how long undo stays possible without a tag
 * @param canKeep whether a tag can keep the state being left
 */
public record RollbackPreview(
    String state,
    RollbackRoute route,
    Size before,
    Size after,
    List<SchemaChange> schemaChanges,
    List<Check> checks,
    String undoWindow,
    boolean canKeep) {
  private static final Logger LOG = LoggerFactory.getLogger(RollbackPreview.class);

  /** Null where the files that would tell are unreadable. */
  public record Size(@Nullable Count rows, @Nullable Long files) {
    private static final long MOST_ROWS_TO_COUNT = 2_000_000;

    /** Counts exactly where that is quick. A damaged version must not block the way out of it. */
    public static Size of(Version version, Progress progress) {
      try {
        List<FileSplit> splits = version.contents().splits();
        Count estimate = Scans.estimate(splits);
        long uncounted =
            splits.stream()
                .map(Split::estimate)
                .filter(count -> !count.exact())
                .mapToLong(Count::value)
                .sum();
        return new Size(
            uncounted > MOST_ROWS_TO_COUNT
                ? estimate
                : Count.exactly(Scans.count(splits, progress)),
            version.contents().files().stream().filter(TableFile::holdsData).count());
      } catch (VarveException e) {
        LOG.warn("Cannot measure a version", e);
        return new Size(null, null);
      }
    }
  }

  public List<Check.Refusal> refusals() {
    return checks.stream()
        .filter(Check.Refusal.class::isInstance)
        .map(Check.Refusal.class::cast)
        .toList();
  }

  /** Throws unless the rollback may be written with these options. */
  public void requireAllowed(RollbackOptions options) {
    if (!refusals().isEmpty()) {
      throw refusals().get(0).toException();
    }
    if (options.keepDays() > 0 && !canKeep) {
      throw new VarveException(
          "No tag can keep the current state here: the format has none, or its expiry ignores"
              + " them.",
          "Roll back without that. " + undoWindow);
    }
  }

  public List<String> warnings() {
    return checks.stream().filter(Check.Warning.class::isInstance).map(Check::text).toList();
  }
}
