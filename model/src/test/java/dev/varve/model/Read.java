package dev.varve.model;

import static java.util.stream.Collectors.joining;

import dev.varve.model.api.Tables;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.ScanRequest;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.storage.Disk;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import dev.varve.model.types.ValueText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Short ways for tests to look at tables and folders. */
public final class Read {
  private Read() {}

  public static List<List<Object>> all(RowCursor cursor) {
    try (cursor) {
      return Stream.generate(cursor::next).takeWhile(Objects::nonNull).toList();
    }
  }

  public static List<List<Object>> rows(Relation relation) {
    return all(Rows.stream(relation, Query.all(relation.schema()), new Progress()));
  }

  /** Each row as text, such as "1|a|null". */
  public static List<String> lines(Relation relation) {
    return lines(relation, Query.all(relation.schema()));
  }

  public static List<String> lines(Relation relation, Query query) {
    return all(Rows.stream(relation, query, new Progress())).stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        i ->
                            row.get(i) == null
                                ? "null"
                                : ValueText.plain(query.columns().get(i).type(), row.get(i)))
                    .collect(joining("|")))
        .toList();
  }

  /**
   * The same rows in a shape that no fast path knows, so that only the format's library reads them.
   */
  public static Relation byLibrary(Relation relation) {
    return Relation.of(
        relation.schema(),
        relation.splits().stream()
            .map(
                split ->
                    Split.of(
                        split.count(new Progress()),
                        (columns, skip) -> split.open(columns, skip, new Progress())))
            .toList());
  }

  public static List<String> head(Path table) {
    return lines(Tables.open(table).resolve(Selector.LATEST));
  }

  public static List<String> at(Path table, long snapshot) {
    return lines(Tables.open(table).resolve(id(snapshot)));
  }

  public static Selector id(long snapshot) {
    return new Selector.Id(snapshot, Ref.MAIN);
  }

  /** Every file under the folder with a hash of its content, to show that nothing was written. */
  public static Map<String, Integer> fingerprint(Path folder) throws IOException {
    Map<String, Integer> hashes = new TreeMap<>();
    for (Path file : files(folder)) {
      hashes.put(folder.relativize(file).toString(), Arrays.hashCode(Files.readAllBytes(file)));
    }
    return hashes;
  }

  public static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      return tree.filter(Files::isRegularFile).sorted().toList();
    }
  }

  public static Path copy(Path folder, Path target) throws IOException {
    for (Path file : files(folder)) {
      Path copy = target.resolve(folder.relativize(file).toString());
      Disk.createFolders(copy.getParent());
      Files.write(copy, Files.readAllBytes(file));
    }
    return target;
  }

  /** How many runs of splits DuckDB cannot read from their files. */
  public static int runsLeftToTheLibrary(Relation relation) {
    List<Field> columns = relation.schema().columns();
    return Scanner.over(relation.splits(), new Progress())
        .run(
            scanner ->
                scanner
                    .bind("t", relation.splits(), ScanRequest.of(columns), Sql.names(columns))
                    .streams());
  }
}
