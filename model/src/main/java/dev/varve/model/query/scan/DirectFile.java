package dev.varve.model.query.scan;

import static java.util.stream.Collectors.joining;

import dev.varve.model.api.scan.ColumnSource;
import dev.varve.model.api.scan.Footer;
import dev.varve.model.storage.s3.S3Path;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * A split as one Parquet file, less some of its rows.
 *
 * @param deleted their places in the file; never changed
 * @param origins empty for a column that only the format's reader can give
 */
public record DirectFile(
    Path path,
    Footer footer,
    RoaringBitmap deleted,
    Function<Field, Optional<ColumnSource>> origins) {
  /** DuckDB takes a path for a pattern. */
  private static final Pattern GLOB = Pattern.compile("[*?\\[\\]{}\\p{Cntrl}]");

  /**
   * @param rows as the table's metadata has it; a file that disagrees is left to the format's
   *     reader
   */
  public static Optional<DirectFile> of(
      Path path,
      long rows,
      Supplier<RoaringBitmap> deleted,
      BiFunction<Footer, Field, Optional<ColumnSource>> origins) {
    String name = path.toString();
    return path instanceof S3Path
            || GLOB.matcher(name).find()
            || (File.separatorChar == '/' && name.contains("\\"))
        ? Optional.empty()
        : Footer.of(path)
            .filter(footer -> footer.rows() == rows && rows < Integer.MAX_VALUE)
            .map(
                footer ->
                    new DirectFile(
                        path, footer, deleted.get(), column -> origins.apply(footer, column)));
  }

  /** A folder named a=5 would replace the column a, and bounds that leave NaN out would hide it. */
  static String scanOf(Stream<Path> files) {
    return files
        .map(file -> Sql.string(file.toString()))
        .collect(
            joining(", ", "read_parquet([", "], hive_partitioning = false, can_have_nan = true)"));
  }

  long liveRows() {
    return footer.rows() - deleted.getLongCardinality();
  }

  /** Where in the file the split's row of this number is. */
  int placeOf(long row) {
    long low = row;
    long high = row + deleted.getLongCardinality();
    while (low < high) {
      long middle = (low + high) / 2;
      if (middle - deleted.rankLong((int) middle) < row) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return (int) low;
  }

  /** The other way round, for a row that is not deleted. */
  int rowAt(int place) {
    return place - deleted.rank(place);
  }

  Optional<List<ColumnSource>> originsOf(List<Field> columns) {
    List<ColumnSource> found =
        columns.stream().flatMap(column -> origins.apply(column).stream()).toList();
    return found.size() == columns.size() ? Optional.of(found) : Optional.empty();
  }
}
