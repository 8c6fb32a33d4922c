package dev.varve.model.api.write;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.TableFile;
import dev.varve.model.api.table.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How large a version is. Null where the files that would tell are unreadable, or not written yet.
 */
public record Size(@Nullable Count rows, @Nullable Long files) {
  private static final Logger LOG = LoggerFactory.getLogger(Size.class);
  private static final long MOST_ROWS_TO_COUNT = 2_000_000;

  /** Counts exactly where that is quick. A damaged version must not block the way out of it. */
  public static Size of(Version version, Progress progress) {
    try {
      List<FileSplit> splits = version.contents().splits();
      long uncounted =
          splits.stream()
              .map(Split::estimate)
              .filter(count -> !count.exact())
              .mapToLong(Count::value)
              .sum();
      return new Size(
          uncounted > MOST_ROWS_TO_COUNT
              ? Scans.estimate(splits)
              : Count.exactly(Scans.count(splits, progress)),
          version.contents().files().stream().filter(TableFile::holdsData).count());
    } catch (VarveException e) {
      LOG.warn("Cannot measure a version", e);
      return new Size(null, null);
    }
  }
}
