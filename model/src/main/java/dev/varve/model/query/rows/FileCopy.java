package dev.varve.model.query.rows;

import dev.varve.model.types.Sql;
import java.nio.file.Path;

/**
 * A file for DuckDB to write.
 *
 * @param select what it holds, in terms of the rows' columns, which are called c0, c1 and so on
 * @param options those of COPY
 */
public record FileCopy(Path file, String select, String options) {
  String statement(String rows, int columns) {
    return "COPY (SELECT "
        + select
        + " FROM ("
        + rows
        + ") r("
        + StoredRows.plainNames(columns)
        + ")) TO "
        + Sql.string(file.toString())
        + " (USE_TMP_FILE false, "
        + options
        + ")";
  }

  FileCopy to(Path other) {
    return new FileCopy(other, select, options);
  }
}
