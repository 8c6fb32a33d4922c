package dev.varve.model.ops.export;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.query.duckdb.Engine;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Parquet, written by DuckDB in its scratch folder and copied from there. */
final class ParquetWriter implements RowWriter {
  @Override
  public void write(List<Field> columns, RowCursor rows, OutputStream out) throws IOException {
    try (Engine engine = Engine.start(Times.UTC, new Progress())) {
      // The caller opened the cursor, and closes it.
      engine.register("t", columns, RowCursor.of(rows::next, () -> {}));
      List<String> names = Sql.names(columns);
      String select =
          IntStream.range(0, columns.size())
              .mapToObj(
                  i ->
                      Sql.name(names.get(i))
                          + cast(columns.get(i).type())
                          + " AS "
                          + Sql.name(names.get(i)))
              .collect(joining(", "));
      Path file = engine.scratch().resolve("rows.parquet");
      engine.execute(
          "COPY (SELECT "
              + select
              + " FROM t) TO "
              + Sql.string(file.toString())
              + " (FORMAT parquet, COMPRESSION zstd)");
      Files.copy(file, out);
    }
  }

  /** These two travel as text, and Parquet has a type for each. */
  private static String cast(DataType type) {
    return type.is(DataType.Kind.UUID) ? "::UUID" : type.is(DataType.Kind.VARIANT) ? "::JSON" : "";
  }
}
