package dev.varve.model.ops.repair;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Bounds;
import dev.varve.model.api.scan.Condition;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.query.scan.Scan;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that may equal one of some given rows in some columns, and reads only the splits
 * whose statistics allow that. It may find too many, and never too few.
 */
final class Overlap {
  private static final int MOST_COLUMNS_MEASURED = 64;
  private static final int MOST_COLUMNS_COMPARED = 3;

  private final List<? extends FileSplit> given;
  private final List<Field> columns;
  private final Progress progress;
  private @Nullable ScanRequest request;

  private Overlap(List<? extends FileSplit> given, List<Field> columns, Progress progress) {
    this.given = given;
    this.columns = columns;
    this.progress = progress;
  }

  /** SQL tells maps and variants apart that differ only in their order, so those are left out. */
  static Overlap of(List<? extends FileSplit> given, List<Field> columns, Progress progress) {
    return new Overlap(
        given,
        columns.stream()
            .filter(
                column ->
                    column.type() instanceof DataType.Simple
                        ? !column.type().is(DataType.Kind.VARIANT)
                        : !(column.type() instanceof DataType.Struct)
                            && column.type().children().isEmpty())
            .limit(MOST_COLUMNS_MEASURED)
            .toList(),
        progress);
  }

  List<FileSplit> among(List<FileSplit> splits) {
    if (splits.isEmpty() || columns.isEmpty()) {
      return splits;
    }
    ScanRequest probe = request();
    List<FileSplit> candidates = probe.condition().prune(splits);
    if (candidates.isEmpty()) {
      return candidates;
    }
    List<String> names = names(probe.columns());
    String hash = "hash(" + String.join(", ", names) + ")";
    return Scanner.over(Stream.concat(given.stream(), candidates.stream()).toList(), progress)
        .run(
            scanner -> {
              scanner.bind("given", given, ScanRequest.of(probe.columns()), names);
              scanner
                  .engine()
                  .execute("CREATE TABLE hashes AS SELECT DISTINCT " + hash + " AS h FROM given");
              return List.copyOf(
                  scanner
                      .bind("t", candidates, probe, names)
                      .select("SELECT " + Scan.ROW_ID + " FROM t SEMI JOIN hashes ON h = " + hash));
            });
  }

  /** For the columns that tell the given rows apart best, within the range of every column. */
  private ScanRequest request() {
    if (request == null) {
      Field count = Field.of(0, "count", DataType.Simple.LONG);
      List<String> names = names(columns);
      List<@Nullable Object> figures =
          Scanner.over(given, progress)
              .run(
                  scanner -> {
                    scanner.bind("given", given, ScanRequest.of(columns), names);
                    return scanner
                        .engine()
                        .query(
                            names.stream()
                                .map(
                                    name ->
                                        "approx_count_distinct(@), count(*) - count(@), min(@), max(@)"
                                            .replace("@", name))
                                .collect(joining(", ", "SELECT ", " FROM given")),
                            columns.stream()
                                .flatMap(column -> Stream.of(count, count, column, column))
                                .toList())
                        .get(0);
                  });
      List<List<@Nullable Object>> byColumn =
          IntStream.range(0, columns.size())
              .mapToObj(i -> figures.subList(4 * i, 4 * i + 4))
              .toList();
      request =
          new ScanRequest(
              IntStream.range(0, columns.size())
                  .boxed()
                  .sorted(
                      Comparator.comparingLong(i -> -(Long) requireNonNull(byColumn.get(i).get(0))))
                  .limit(MOST_COLUMNS_COMPARED)
                  .map(columns::get)
                  .toList(),
              new Condition.And(
                  IntStream.range(0, columns.size())
                      .mapToObj(i -> range(columns.get(i), byColumn.get(i)))
                      .toList()),
              true);
    }
    return request;
  }

  private static Condition range(Field column, List<@Nullable Object> figures) {
    Object least = figures.get(2);
    Object greatest = figures.get(3);
    if (!Bounds.exist(column.type())
        || (greatest instanceof Number number && Double.isNaN(number.doubleValue()))) {
      return Condition.always();
    }
    return new Condition.Or(
        List.of(
            Objects.equals(figures.get(1), 0L) ? Condition.never() : new Condition.IsNull(column),
            least == null || greatest == null
                ? Condition.never()
                : Condition.between(column, least, greatest)));
  }

  private static List<String> names(List<Field> columns) {
    return IntStream.range(0, columns.size()).mapToObj(i -> "k" + i).toList();
  }
}
