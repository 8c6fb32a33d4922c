package dev.varve.model.query.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.query.arrow.ArrowTypes;
import dev.varve.model.query.arrow.BatchStream;
import dev.varve.model.query.arrow.CursorStream;
import dev.varve.model.query.arrow.VectorReader;
import dev.varve.model.storage.Scratch;
import dev.varve.model.storage.SpillLimit;
import dev.varve.model.types.Field;
import dev.varve.model.types.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBResultSet;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * DuckDB for one piece of work. Where it runs a user's SQL, it can reach no file but those in its
 * scratch folder and the folders that it was given, load no extension, and change no setting.
 */
public final class Engine implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int EXPORT_BATCH_ROWS = 2048;

  private final @Nullable Path scratch;
  private final @Nullable SpillLimit spill;
  private final DuckDBConnection connection;
  private final Progress progress;
  private final List<Input> inputs = new ArrayList<>();
  private final Set<Statement> running = ConcurrentHashMap.newKeySet();

  private record Input(BatchStream source, ArrowArrayStream exported) {}

  private Engine(
      @Nullable Path scratch,
      @Nullable SpillLimit spill,
      DuckDBConnection connection,
      Progress progress) {
    this.scratch = scratch;
    this.spill = spill;
    this.connection = connection;
    this.progress = progress;
  }

  /**
   * @param zone the zone of time literals that name none
   */
  public static Engine start(ZoneId zone, Progress progress) {
    return start(zone, Stream.empty(), RowOrder.ANY, progress);
  }

  /**
   * @param readable folders whose files it may read. It could write there too, so it gets only
   *     checked expressions.
   */
  public static Engine start(
      ZoneId zone, Stream<Path> readable, RowOrder order, Progress progress) {
    progress.check();
    Engine engine =
        starting(
            () -> {
              Path scratch = Scratch.create();
              SpillLimit spill = SpillLimit.in(scratch);
              return new Engine(
                  scratch,
                  spill,
                  Instances.spillingTo(scratch.resolve("spill"), spill.bytes()),
                  progress);
            });
    try {
      engine.execute(
          "SET errors_as_json = true; SET enable_progress_bar = true; SET enable_progress_bar_print"
              + " = false");
      engine.execute("SET TimeZone = " + Sql.string(zoneName(zone)));
      engine.execute(
          "SET allowed_directories = ["
              + Stream.concat(Stream.of(engine.scratch()), readable)
                  .map(folder -> Sql.string(folder.toString()))
                  .collect(joining(", "))
              + "]");
      if (order == RowOrder.REPEATABLE) {
        engine.execute("SET threads = 1");
      }
      if (order != RowOrder.ANY) {
        // It would turn a list of values into a join, whose rows come in any order.
        engine.execute("SET disabled_optimizers = 'in_clause'");
      }
      engine.execute("SET enable_external_access = false");
      engine.execute("SET lock_configuration = true");
      progress.onCancel(engine::interruptSoon);
      return engine;
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /** Quick to get, and only for SQL that is wholly Varve's own. */
  public static Engine forPages(Progress progress) {
    return shared(Instances::forPages, engine -> {}, progress);
  }

  /**
   * Quick to get, and only to parse and plan a user's SQL, over {@link #declare empty tables}. It
   * can reach no file.
   */
  public static Engine forPlanning(ZoneId zone, Progress progress) {
    return shared(
        Instances::forPlanning,
        engine -> engine.execute("SET SESSION TimeZone = " + Sql.string(zoneName(zone))),
        progress);
  }

  private static Engine shared(
      Callable<DuckDBConnection> instance, Consumer<Engine> setUp, Progress progress) {
    Engine engine = starting(() -> new Engine(null, null, instance.call(), progress));
    try {
      setUp.accept(engine);
      progress.onCancel(engine::interruptSoon);
      return engine;
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /**
   * Another way to this one's tables, for work that neither waits for it nor is cancelled with it.
   */
  public Engine beside(Progress other) {
    return shared(connection::duplicate, engine -> {}, other);
  }

  /** A folder for this instance's own files, gone when it closes. */
  public Path scratch() {
    return requireNonNull(scratch);
  }

  /** Makes the rows a table that can be scanned once. The engine closes the cursor. */
  public void register(String name, List<Field> columns, RowCursor rows) {
    register(name, new CursorStream(columns, rows));
  }

  public void register(String name, BatchStream batches) {
    Input input = new Input(batches, ArrowArrayStream.allocateNew(ArrowTypes.MEMORY));
    inputs.add(input);
    Data.exportArrayStream(ArrowTypes.MEMORY, input.source(), input.exported());
    connection.registerArrowStream(name, input.exported());
  }

  /** Makes an empty table, under a view that hides the columns which DuckDB adds. */
  public void declare(String name, List<Field> columns, List<String> names) {
    String table = Sql.name(tableBehind(name));
    execute(
        "CREATE TEMP TABLE "
            + table
            + " ("
            + IntStream.range(0, columns.size())
                .mapToObj(
                    i -> Sql.name(names.get(i)) + " " + DuckTypes.nameOf(columns.get(i).type()))
                .collect(joining(", "))
            + ")");
    execute("CREATE TEMP VIEW " + Sql.name(name) + " AS FROM " + table);
  }

  /** What a plan calls the table that was declared under this name. */
  public static String tableBehind(String name) {
    return name + " rows";
  }

  /**
   * Defines {@code name(split, position)}, which is true if that split's bitmap has the position,
   * and else null.
   */
  public void defineLookup(String name, List<RoaringBitmap> bySplit) {
    try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
      function
          .withName(name)
          .withParameters(int.class, long.class)
          .withReturnType(boolean.class)
          .withVectorizedFunction(new BitmapLookup(bySplit))
          .register(connection);
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  public void execute(String sql) {
    Statement statement = begin();
    try {
      statement.execute(sql);
    } catch (SQLException e) {
      throw explain(e);
    } finally {
      end(statement);
    }
  }

  /** How far the running statement has got, from 0 to 1. For another thread to ask. */
  public double fractionDone() {
    for (Statement statement : running) {
      try {
        return Math.max(
            0, ((DuckDBPreparedStatement) statement).getQueryProgress().getPercentage() / 100);
      } catch (SQLException e) {
        LOG.debug("The statement ended before it was asked", e);
      }
    }
    return 0;
  }

  /** The syntax tree of text that must be exactly one SELECT. Nothing is run. */
  public JsonNode parse(String select) {
    if (select.indexOf('\0') >= 0) {
      throw QueryException.syntax("it holds a NUL character", -1);
    }
    JsonNode parsed;
    try {
      parsed =
          JSON.readTree(scalar("SELECT json_serialize_sql('" + select.replace("'", "''") + "')"));
    } catch (IOException e) {
      throw QueryException.syntax("it is nested too deeply", -1);
    }
    if (parsed.path("error").asBoolean() || parsed.path("statements").size() != 1) {
      throw QueryException.syntax(
          parsed.path("error_message").asText("it holds several statements"),
          parsed.path("position").asInt(-1));
    }
    return parsed.at("/statements/0/node");
  }

  /** The first value of a query's first row. */
  public String scalar(String sql) {
    Statement statement = begin();
    try (ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getString(1);
    } catch (SQLException e) {
      throw explain(e);
    } finally {
      end(statement);
    }
  }

  /**
   * The whole result of a small query, which has these columns. Results are not streamed, because
   * the driver then loses an error that comes after the first rows.
   */
  public List<List<@Nullable Object>> query(String sql, List<Field> columns) {
    Statement statement = begin();
    try (DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery(sql);
        ArrowReader batches =
            (ArrowReader) result.arrowExportStream(ArrowTypes.MEMORY, EXPORT_BATCH_ROWS)) {
      return VectorReader.readAll(batches, columns);
    } catch (SQLException | IOException e) {
      throw explain(e);
    } finally {
      end(statement);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.warn("Cannot close DuckDB", e);
    }
    releaseInputs();
    Optional.ofNullable(scratch).ifPresent(Scratch::discard);
  }

  /** Closes the registered cursors, whose tables must not be used again. */
  public void releaseInputs() {
    for (Input input : inputs) {
      // DuckDB takes over a stream only when it scans it.
      if (input.exported().snapshot().release != 0) {
        input.exported().release();
      }
      input.exported().close();
    }
    inputs.clear();
  }

  private static Engine starting(Callable<Engine> start) {
    try {
      return start.call();
    } catch (Exception | LinkageError e) {
      throw VarveException.explain(
          e,
          "Cannot start the query engine",
          "Check that the temporary folder is writable and has room.");
    }
  }

  /** DuckDB knows regions, and of fixed offsets only the POSIX names, whose sign is reversed. */
  private static String zoneName(ZoneId zone) {
    if (!(zone.normalized() instanceof ZoneOffset offset)) {
      return zone.getId();
    }
    int seconds = offset.getTotalSeconds();
    return seconds % 3600 == 0
        ? String.format(Locale.ROOT, "Etc/GMT%+d", -seconds / 3600)
        : "GMT" + offset.getId();
  }

  private Statement begin() {
    progress.check();
    try {
      Statement statement = connection.createStatement();
      running.add(statement);
      return statement;
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  private void end(Statement statement) {
    running.remove(statement);
    try {
      statement.close();
    } catch (SQLException e) {
      LOG.warn("Cannot close a statement", e);
    }
  }

  /** The driver can make its caller wait, who may be the window's thread. */
  private void interruptSoon() {
    if (!running.isEmpty()) {
      Thread interrupting = new Thread(this::interrupt, "DuckDB interrupt");
      interrupting.setDaemon(true);
      interrupting.start();
    }
  }

  private void interrupt() {
    for (Statement statement : running) {
      try {
        statement.cancel();
      } catch (SQLException e) {
        LOG.debug("The statement ended before it was cancelled", e);
      }
    }
  }

  private RuntimeException explain(Exception failure) {
    if (progress.isCancelled()) {
      return new CancellationException();
    }
    QueryException rejected = QueryException.of(failure);
    return inputs.stream()
        .flatMap(input -> input.source().failure().stream())
        .findFirst()
        .orElseGet(
            () ->
                spill != null && rejected.isOutOfRoom()
                    ? spill.exceeded(Instances.MEMORY_LIMIT, failure)
                    : rejected);
  }
}
