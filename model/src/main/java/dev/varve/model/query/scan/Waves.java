package dev.varve.model.query.scan;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.scan.SplitSource;
import dev.varve.model.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads more and more of some splits until a query has its first rows, so that those cost no more
 * than their files.
 */
public final class Waves {
  private static final int GROWTH = 8;
  private static final int FIRST_LOCAL_FILES = 128;
  private static final int FIRST_REMOTE_ROWS = 20_000;

  private Waves() {}

  /** Ever longer starts of these rows. The last is all of them. */
  public static List<List<? extends Split>> of(List<? extends Split> splits, Progress progress) {
    List<List<? extends Split>> waves = new ArrayList<>();
    boolean remote = areRemote(splits);
    if (remote && splits.get(0).estimate().value() > FIRST_REMOTE_ROWS) {
      // Pages take only the row groups that they lie in.
      waves.add(
          List.of(
              Split.of(
                  FIRST_REMOTE_ROWS,
                  (columns, skip) ->
                      new PagedSplit(splits.get(0))
                          .open(columns, skip, progress)
                          .limit(FIRST_REMOTE_ROWS - skip))));
    }
    for (int size = remote ? 1 : FIRST_LOCAL_FILES; size * 4 <= splits.size(); size *= GROWTH) {
      waves.add(splits.subList(0, size));
    }
    waves.add(splits);
    return waves;
  }

  static boolean areRemote(List<? extends Split> splits) {
    return splits.stream()
        .map(ParquetRead::sourceOf)
        .flatMap(
            source ->
                source instanceof SplitSource.Parquet file
                    ? Stream.of(file.path())
                    : Stream.empty())
        .findFirst()
        .filter(path -> Store.of(path).isRemote())
        .isPresent();
  }
}
