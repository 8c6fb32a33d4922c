package dev.varve.model.query.scan;

import dev.varve.model.Progress;
import dev.varve.model.query.duckdb.Engine;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Counts the rows that DuckDB reads from files as progress, since none passes through Java. */
final class RowMeter implements AutoCloseable {
  private static final int PERIOD_MILLIS = 200;

  private final Engine engine;
  private final Progress progress;
  private long expected;
  private long counted;
  private boolean closed;

  RowMeter(Engine engine, Progress progress) {
    this.engine = engine;
    this.progress = progress;
  }

  synchronized void expect(long rows) {
    if (expected == 0 && rows > 0) {
      pollLater();
    }
    expected += rows;
  }

  /** Once the work has read them all. */
  void complete() {
    reach(1);
  }

  @Override
  public synchronized void close() {
    closed = true;
  }

  private void pollLater() {
    CompletableFuture.delayedExecutor(PERIOD_MILLIS, TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              if (reach(engine.fractionDone())) {
                pollLater();
              }
            });
  }

  private synchronized boolean reach(double fraction) {
    if (closed || progress.isCancelled()) {
      return false;
    }
    long more = Math.max(0, (long) (expected * fraction) - counted);
    counted += more;
    progress.advance(more);
    return true;
  }
}
