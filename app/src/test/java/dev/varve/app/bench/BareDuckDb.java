package dev.varve.app.bench;

import static java.util.stream.Collectors.joining;

import dev.varve.model.query.arrow.ArrowTypes;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;

/** DuckDB with its default settings, as the yardstick. */
final class BareDuckDb implements AutoCloseable {
  private final Connection connection;

  BareDuckDb() {
    try {
      connection = DriverManager.getConnection("jdbc:duckdb:");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  static String scanOf(List<Path> files) {
    return files.stream()
        .map(file -> Sql.string(file.toString()))
        .collect(joining(", ", "read_parquet([", "])"));
  }

  /** Takes the result as Arrow, which is its cheapest way out. */
  void run(String sql) {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        try (ArrowReader batches =
            (ArrowReader)
                ((DuckDBResultSet) statement.getResultSet())
                    .arrowExportStream(ArrowTypes.MEMORY, 2048)) {
          while (batches.loadNextBatch()) {
            batches.getVectorSchemaRoot().clear();
          }
        }
      }
    } catch (SQLException | IOException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
