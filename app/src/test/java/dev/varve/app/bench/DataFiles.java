package dev.varve.app.bench;

import static java.util.stream.Collectors.joining;

import dev.varve.model.api.scan.Footer;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** Parquet files that DuckDB writes, and that every format's tables link to. */
final class DataFiles {
  static final int ROWS = 1_000_000;
  static final int COMMITS = 20;

  /** Name, type and the value of row i. */
  record Column(String name, String type, String sql) {}

  static final List<Column> COLUMNS =
      List.of(
          new Column("id", "long", "i"),
          new Column("customer", "int", "hash(i, 1) % 100000"),
          new Column("store", "int", "hash(i, 2) % 500"),
          new Column("quantity", "int", "1 + hash(i, 3) % 9"),
          new Column("amount", "double", "hash(hash(i, 4)) % 100000000 / 100"),
          new Column("discount", "double", "hash(i, 5) % 30 / 100"),
          new Column("price", "decimal(12,2)", "hash(i, 6) % 100000 / 100"),
          new Column("day", "date", "DATE '2026-01-01' + (i // 100000 % 3000)::INT"),
          new Column("placed_at", "timestamptz", "make_timestamptz(1767225600000000 + i * 1000)"),
          new Column(
              "country", "string", "['FR', 'DE', 'JP', 'GB', 'US'][1 + (hash(i, 7) % 5)::INT]"),
          new Column("reference", "string", "'R-' || hash(hash(i, 8)) % 10000000000"),
          new Column("paid", "boolean", "hash(i, 9) % 10 > 0"));

  /** Few, so that a billion distinct rows fit on a small disk. */
  static final List<Column> SORTED =
      List.of(COLUMNS.get(0), new Column("day", "date", "DATE '2026-01-01' + (i // 1000000)::INT"));

  private final Path folder;
  private final BareDuckDb duck = new BareDuckDb();

  DataFiles(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  Path commit(int number) {
    return run("commit", COLUMNS, number, ROWS);
  }

  List<Path> commits() {
    return IntStream.range(0, COMMITS).mapToObj(this::commit).toList();
  }

  /** Written on first use. Field ids count from 1. */
  Path file(String name, List<Column> columns, String from) {
    Path file = folder.resolve(name + ".parquet");
    if (!Files.exists(file)) {
      String select =
          columns.stream()
              .map(
                  column ->
                      "("
                          + column.sql()
                          + ")::"
                          + column.type().replace("string", "text")
                          + " AS "
                          + column.name())
              .collect(joining(", "));
      String ids =
          IntStream.range(0, columns.size())
              .mapToObj(i -> columns.get(i).name() + ": " + (i + 1))
              .collect(joining(", "));
      duck.run(
          "COPY (SELECT "
              + select
              + " FROM "
              + from
              + ") TO "
              + Sql.string(file.toString())
              + " (COMPRESSION zstd, USE_TMP_FILE true"
              + (columns.equals(SORTED) ? ", PARQUET_VERSION v2" : "")
              + (name.startsWith("no-ids") ? ")" : ", FIELD_IDS {" + ids + "})"));
    }
    return file;
  }

  /** The {@code number}th run of so many rows. */
  Path run(String name, List<Column> columns, int number, long rows) {
    return file(
        name + "-" + number,
        columns,
        "range(" + number * rows + ", " + (number + 1) * rows + ") r(i)");
  }

  /** The least and the greatest id of a file that {@link #run} wrote. */
  static long[] ids(Path file) {
    long rows = Footer.of(file).orElseThrow().rows();
    long first = Long.parseLong(file.getFileName().toString().replaceAll(".*-|\\..*", "")) * rows;
    return new long[] {first, first + rows - 1};
  }

  /** Of a file with the {@link #SORTED} columns. */
  static LocalDate day(Path file) {
    return LocalDate.of(2026, 1, 1).plusDays(ids(file)[0] / ROWS);
  }

  /** One row in a hundred of a commit's file. */
  static IntStream deleted() {
    return IntStream.range(0, ROWS / 100).map(i -> i * 100 + i % 97);
  }

  static Path link(Path file, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    return Files.createLink(target, file);
  }
}
