package dev.varve.model.query.scan;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.ColumnSource;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import dev.varve.model.types.ValueText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.IntIterator;

/**
 * Many splits as one DuckDB table. Each row comes with its split's number and its place in the
 * file.
 */
public final class DirectScan {
  public static final String SPLIT = "\"varve split\"";
  public static final String PLACE = "\"varve place\"";

  /** Each run of files with one layout is a branch of a UNION. */
  private static final int MOST_RUNS = 200;

  private final List<DirectFile> files;
  private final List<Field> columns;
  private final List<String> runs = new ArrayList<>();

  private DirectScan(List<DirectFile> files, List<Field> columns) {
    this.files = files;
    this.columns = columns;
  }

  /**
   * @param names what the columns are to be called in SQL
   */
  public static Optional<DirectScan> of(
      List<? extends Split> splits, List<Field> columns, List<String> names, Progress progress) {
    List<DirectFile> files = new ArrayList<>();
    List<List<ColumnSource>> origins = new ArrayList<>();
    for (Split split : splits) {
      progress.check();
      Optional<DirectFile> file = split.direct(progress);
      Optional<List<ColumnSource>> found = file.flatMap(direct -> direct.originsOf(columns));
      if (found.isEmpty()) {
        return Optional.empty();
      }
      files.add(file.orElseThrow());
      origins.add(found.get());
    }
    DirectScan scan = new DirectScan(files, columns);
    for (int start = 0, end = 1; start < files.size(); end++) {
      if (end == files.size() || !scan.layout(start, origins).equals(scan.layout(end, origins))) {
        scan.addRun(start, origins.subList(start, end), names);
        start = end;
      }
    }
    return Optional.of(scan).filter(unused -> !files.isEmpty() && scan.runs.size() <= MOST_RUNS);
  }

  /** What the engine must be allowed to read. */
  public Stream<Path> folders() {
    return files.stream().map(file -> requireNonNull(file.path().getParent())).distinct();
  }

  /**
   * All rows of the files, deleted ones too. DuckDB gives them in the splits' order when it is
   * asked for none.
   */
  public String withDeleted() {
    return "(" + String.join(" UNION ALL ", runs) + ")";
  }

  /** Makes a view of the rows that are not deleted. Where some are, it has no order. */
  public void createView(Engine engine, String name) {
    String all = "FROM " + withDeleted();
    if (deletedShare() > 0) {
      engine.register(
          name + "_stream",
          List.of(
              Field.of(0, "varve split", DataType.Simple.INT),
              Field.of(1, "varve place", DataType.Simple.INT)),
          deletedPlaces());
      engine.execute("CREATE TABLE " + name + "_deleted AS FROM " + name + "_stream");
      all += " ANTI JOIN " + name + "_deleted USING (" + SPLIT + ", " + PLACE + ")";
    }
    engine.execute("CREATE VIEW " + name + " AS " + all);
  }

  /** Of all rows in the files, from 0 to 1. */
  public double deletedShare() {
    return files.stream().mapToDouble(file -> (double) file.deleted().getLongCardinality()).sum()
        / Math.max(1, files.stream().mapToLong(file -> file.footer().rows()).sum());
  }

  public boolean isDeleted(int split, int place) {
    return files.get(split).deleted().contains(place);
  }

  /** The number, among its split's rows, of the row at this place. */
  public int rowAt(int split, int place) {
    return files.get(split).rowAt(place);
  }

  private RowCursor deletedPlaces() {
    return Scans.open(
        IntStream.range(0, files.size())
            .mapToObj(
                split ->
                    Split.of(
                        files.get(split).deleted().getLongCardinality(),
                        (unused, skip) -> {
                          IntIterator places = files.get(split).deleted().getIntIterator();
                          return RowCursor.of(
                              () -> places.hasNext() ? List.of(split, places.next()) : null,
                              () -> {});
                        }))
            .toList(),
        List.of(),
        0,
        new Progress());
  }

  /** DuckDB casts later files to the first one's types, so those must agree too. */
  private List<Object> layout(int index, List<List<ColumnSource>> origins) {
    return List.of(
        origins.get(index).stream()
            .map(origin -> origin instanceof ColumnSource.Stored ? origin : "")
            .toList(),
        files.get(index).footer().columns());
  }

  private void addRun(int start, List<List<ColumnSource>> origins, List<String> names) {
    StringBuilder select = new StringBuilder("SELECT ");
    for (int i = 0; i < columns.size(); i++) {
      int column = i;
      select
          .append(
              origins.get(0).get(i) instanceof ColumnSource.Stored stored
                  ? stored.sql()
                  : constants(
                      columns.get(i).type(),
                      origins.stream()
                          .map(file -> (ColumnSource.Constant) file.get(column))
                          .toList()))
          .append(" AS ")
          .append(Sql.name(names.get(i)))
          .append(", ");
    }

    runs.add(
        "("
            + select
            + (start == 0 ? "" : start + " + ")
            + "file_index::INT AS "
            + SPLIT
            + ", file_row_number AS "
            + PLACE
            + " FROM "
            + DirectFile.scanOf(
                files.subList(start, start + origins.size()).stream().map(DirectFile::path))
            + ")");
  }

  private static String constants(DataType type, List<ColumnSource.Constant> byFile) {
    List<String> literals =
        byFile.stream()
            .map(ColumnSource.Constant::value)
            .map(
                value ->
                    "("
                        + (value == null
                            ? "NULL"
                            : value instanceof byte[]
                                ? Sql.literal(type, value)
                                : Sql.string(ValueText.plain(type, value)))
                        + ")::"
                        + DuckTypes.nameOf(type))
            .toList();
    return literals.stream().distinct().count() == 1
        ? literals.get(0)
        : "([" + String.join(", ", literals) + "])[file_index::BIGINT + 1]";
  }
}
