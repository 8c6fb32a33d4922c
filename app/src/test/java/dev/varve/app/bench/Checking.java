package dev.varve.app.bench;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.ops.findings.Checker;
import dev.varve.model.ops.findings.Expectations;
import dev.varve.model.ops.findings.summary.SummaryCache;
import dev.varve.model.storage.SafeFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/**
 * A check of every commit, and one more with a single commit to read, beside one pass of DuckDB.
 */
final class Checking {
  private static final String TABLE = "iceberg";
  private static final int RUNS = 3;

  private final Table table;
  private final List<Path> files;
  private final Path cache;
  private final Checker checker;

  Checking(Lake lake, Path scratch) throws Exception {
    this.table = Tables.open(lake.table(TABLE));
    this.files = lake.commits(TABLE).stream().flatMap(List::stream).toList();
    this.cache = scratch.resolve("summaries");
    this.checker =
        new Checker(
            new SummaryCache(cache, SummaryCache.DEFAULT_BYTES),
            new Expectations(scratch.resolve("expected.json")));
  }

  void run() throws Exception {
    check();
    Timings.reportMemory("check");
    try (BareDuckDb duck = new BareDuckDb()) {
      double[] times =
          Timings.inTurn(
              RUNS,
              () -> {
                SafeFiles.discardTree(cache);
                check();
              },
              () -> {
                Files.delete(Read.files(cache).get(0));
                check();
              },
              () -> duck.run("SELECT max(hash(COLUMNS(*))) FROM " + BareDuckDb.scanOf(files)));
      Timings.report(
          TABLE,
          "check",
          "%.0f ms; with one commit to read %.0f; one pass of DuckDB %.0f (%.2f×)",
          times[0],
          times[1],
          times[2],
          times[0] / times[2]);
    }
  }

  private void check() {
    checker.check(
        table,
        new Checker.Request("main", Set.of(), Checker.LOCAL_BUDGET, Instant.now()),
        new Progress());
  }
}
