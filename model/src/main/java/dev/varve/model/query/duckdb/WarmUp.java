package dev.varve.model.query.duckdb;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads DuckDB, which takes longer than most queries, while the caller goes on. */
public final class WarmUp {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

  private WarmUp() {}

  public static void forPages() {
    inBackground(
        () -> {
          try (Engine engine = Engine.forPages(new Progress())) {
            engine.query("SELECT 1::BIGINT", List.of(Field.of(0, "one", DataType.Simple.LONG)));
          }
        });
  }

  /** For a process that will plan one query and run it. */
  public static void forAQuery() {
    inBackground(
        () -> {
          Engine.forPlanning(Times.UTC, new Progress()).close();
          Instances.addSpare();
        });
  }

  /** For a process that will run many queries, with a user waiting for each. */
  public static void forManyQueries() {
    forPages();
    Instances.keepSpares();
  }

  private static void inBackground(Runnable work) {
    Thread loading =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (VarveException e) {
                LOG.warn("Cannot load DuckDB", e);
              }
            },
            "DuckDB warm-up");
    loading.setDaemon(true);
    loading.start();
  }
}
