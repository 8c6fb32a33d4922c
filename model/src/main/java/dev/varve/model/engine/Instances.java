package dev.varve.model.engine;

import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** Starts DuckDB instances. None can load an extension. */
final class Instances {
  static final String MEMORY_LIMIT = "1GB";
  private static final String PAGE_MEMORY_LIMIT = "384MB";

  private static @Nullable DuckDBConnection forPages;

  private Instances() {}

  static DuckDBConnection spillingTo(Path folder) throws SQLException {
    return connect(MEMORY_LIMIT, folder.toString());
  }

  /** A new connection to the one instance that keeps Parquet footers between queries. */
  static synchronized DuckDBConnection forPages() throws SQLException {
    if (forPages == null) {
      DuckDBConnection connection = connect(PAGE_MEMORY_LIMIT, "");
      try (Statement setting = connection.createStatement()) {
        setting.execute("SET GLOBAL parquet_metadata_cache = true");
      }
      forPages = connection;
    }
    return forPages.duplicate();
  }

  private static DuckDBConnection connect(String memory, String spill) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("enable_external_file_cache", "false");
    settings.setProperty("memory_limit", memory);
    settings.setProperty("temp_directory", spill);
    return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }
}
