package dev.varve.model.query.duckdb;

import dev.varve.model.types.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts DuckDB instances. None can load an extension. */
public final class Instances {
  static final String MEMORY_LIMIT = "700MB";
  private static final String PAGE_MEMORY_LIMIT = "384MB";

  private static final Logger LOG = LoggerFactory.getLogger(Instances.class);

  /** A filter takes one for its first rows and one to count. */
  private static final int SPARE_INSTANCES = 2;

  private static final int SPARE_DELAY_SECONDS = 2;
  private static final Queue<DuckDBConnection> SPARES = new ConcurrentLinkedQueue<>();

  /**
   * Enough to bring conditions and columns down to a scan. Others would conclude things from a
   * table being empty.
   */
  private static final String PLANNING_OPTIMIZERS =
      "'expression_rewriter', 'filter_pullup', 'filter_pushdown', 'cte_filter_pusher',"
          + " 'cte_inlining', 'deliminator', 'unused_columns'";

  private static volatile boolean keepsSpares;
  private static @Nullable DuckDBConnection forPages;
  private static @Nullable DuckDBConnection forPlanning;

  private Instances() {}

  /** An instance of the caller's own. */
  static DuckDBConnection spillingTo(Path folder, long mostBytes) throws SQLException {
    DuckDBConnection spare = SPARES.poll();
    DuckDBConnection connection = spare == null ? connect(MEMORY_LIMIT) : spare;
    if (spare != null && keepsSpares) {
      addSpareLater();
    }
    try (Statement setting = connection.createStatement()) {
      setting.execute("SET temp_directory = " + Sql.string(folder.toString()));
      setting.execute("SET max_temp_directory_size = '" + mostBytes + " bytes'");
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  /** From now on some wait ready, since starting one takes longer than many a query. */
  static void keepSpares() {
    keepsSpares = true;
    IntStream.range(0, SPARE_INSTANCES).forEach(unused -> addSpareLater());
  }

  /** Later, so as not to slow down the work that took the last one. */
  private static void addSpareLater() {
    CompletableFuture.delayedExecutor(SPARE_DELAY_SECONDS, TimeUnit.SECONDS)
        .execute(Instances::addSpare);
  }

  static void addSpare() {
    try {
      SPARES.add(connect(MEMORY_LIMIT));
    } catch (SQLException e) {
      LOG.warn("Cannot start a spare DuckDB", e);
    }
  }

  /** A new connection to the one instance that keeps Parquet footers between queries. */
  static synchronized DuckDBConnection forPages() throws SQLException {
    if (forPages == null) {
      DuckDBConnection connection = connect(PAGE_MEMORY_LIMIT);
      try (Statement setting = connection.createStatement()) {
        setting.execute("SET GLOBAL parquet_metadata_cache = true");
      }
      forPages = connection;
    }
    return forPages.duplicate();
  }

  /** A new connection to the one instance that plans queries, and runs none. */
  static synchronized DuckDBConnection forPlanning() throws SQLException {
    if (forPlanning == null) {
      DuckDBConnection connection = connect(PAGE_MEMORY_LIMIT);
      try (Statement setting = connection.createStatement()) {
        setting.execute(
            "SET VARIABLE others = (SELECT string_agg(name, ',') FROM duckdb_optimizers() WHERE"
                + " name NOT IN ("
                + PLANNING_OPTIMIZERS
                + "))");
        setting.execute("SET disabled_optimizers = getvariable('others')");
        setting.execute("SET allowed_configs = ['TimeZone', 'errors_as_json']");
        setting.execute("SET enable_external_access = false");
        setting.execute("SET lock_configuration = true");
      }
      forPlanning = connection;
    }
    DuckDBConnection connection = forPlanning.duplicate();
    try (Statement setting = connection.createStatement()) {
      setting.execute("SET errors_as_json = true");
    }
    return connection;
  }

  private static DuckDBConnection connect(String memory) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("enable_external_file_cache", "false");
    settings.setProperty("memory_limit", memory);
    settings.setProperty("temp_directory", "");
    DuckDBConnection connection =
        (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
    try (Statement setting = connection.createStatement()) {
      // It would give geometry in a spelling of its own, and not the bytes that are stored.
      setting.execute("SET GLOBAL enable_geoparquet_conversion = false");
    }
    return connection;
  }
}
