package dev.varve.model.api.scan;

import dev.varve.model.Progress;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Splits whose number of rows is known without listing them, so that a seek can pass over all at
 * once.
 */
public interface SplitGroup extends Split {
  static SplitGroup of(long rows, Function<Progress, List<? extends Split>> members) {
    return new SplitGroup() {
      @Override
      public Count estimate() {
        return Count.exactly(rows);
      }

      @Override
      public List<? extends Split> members(Progress progress) {
        return members.apply(progress);
      }
    };
  }

  /** May do I/O. */
  List<? extends Split> members(Progress progress);

  @Override
  default long count(Progress progress) {
    return estimate().value();
  }

  @Override
  default RowCursor open(List<Field> columns, long skip, Progress progress) {
    return Scans.open(members(progress), columns, skip, progress);
  }

  /** The splits behind some parts. */
  static Stream<FileSplit> files(List<? extends Split> parts, Progress progress) {
    return parts.stream()
        .flatMap(
            part ->
                part instanceof SplitGroup group
                    ? files(group.members(progress), progress)
                    : Stream.of((FileSplit) part));
  }
}
