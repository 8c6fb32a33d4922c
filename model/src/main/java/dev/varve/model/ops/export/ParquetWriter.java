package dev.varve.model.ops.export;

import static java.util.stream.Collectors.joining;

import dev.varve.model.query.rows.FileCopy;
import dev.varve.model.storage.Scratch;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Parquet, written by DuckDB. */
final class ParquetWriter implements RowWriter {
  @Override
  public void write(Export export, OutputStream out) throws IOException {
    Path scratch = Scratch.create();
    try {
      Path file = scratch.resolve("rows.parquet");
      fill(export, file);
      Files.copy(file, out);
    } finally {
      Scratch.discard(scratch);
    }
  }

  @Override
  public void fill(Export export, Path file) throws IOException {
    List<Field> columns = Sql.renamed(export.columns());
    export.copy(
        new FileCopy(
            file,
            IntStream.range(0, columns.size())
                .mapToObj(
                    i ->
                        "c"
                            + i
                            + cast(columns.get(i).type())
                            + " AS "
                            + Sql.name(columns.get(i).name()))
                .collect(joining(", ")),
            "FORMAT parquet, COMPRESSION zstd"));
  }

  /** These two can travel as text, and Parquet has a type for each. */
  private static String cast(DataType type) {
    return type.is(DataType.Kind.UUID) ? "::UUID" : type.is(DataType.Kind.VARIANT) ? "::JSON" : "";
  }
}
