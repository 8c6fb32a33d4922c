package dev.varve.model.compare;

import static java.util.stream.Collectors.groupingBy;

import dev.varve.model.table.FileSplit;
import dev.varve.model.table.Scans;
import dev.varve.model.table.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The splits that only one of two versions has. No other can hold a difference. */
public record DiffPlan(
    Version before, Version after, List<FileSplit> onlyBefore, List<FileSplit> onlyAfter) {
  public static DiffPlan between(Version before, Version after) {
    return new DiffPlan(before, after, onlyIn(before, after), onlyIn(after, before));
  }

  public long filesToRead() {
    return files(onlyBefore, onlyAfter);
  }

  public long filesInAll() {
    return files(before.splits(), after.splits());
  }

  public long rowsToRead() {
    return Scans.estimate(onlyBefore).value() + Scans.estimate(onlyAfter).value();
  }

  private static long files(List<FileSplit> some, List<FileSplit> more) {
    return Stream.concat(some.stream(), more.stream())
        .flatMap(split -> split.dataFiles().stream())
        .distinct()
        .count();
  }

  /** A file that was committed twice counts twice. */
  private static List<FileSplit> onlyIn(Version one, Version other) {
    Map<String, Long> shared =
        other.splits().stream()
            .collect(groupingBy(FileSplit::identity, HashMap::new, Collectors.counting()));
    List<FileSplit> own = new ArrayList<>();
    for (FileSplit split : one.splits()) {
      if (shared.merge(split.identity(), -1L, Long::sum) < 0) {
        own.add(split);
      }
    }
    return own;
  }
}
