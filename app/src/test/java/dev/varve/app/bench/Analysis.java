package dev.varve.app.bench;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.Scripts;
import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.export.Export;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.model.ops.find.ColumnFigure;
import dev.varve.model.ops.find.Matches;
import dev.varve.model.ops.find.Trace;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.sql.Outcome;
import dev.varve.model.query.sql.Script;
import dev.varve.model.types.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** SQL, exports and Find when over one table, beside DuckDB on its bare files. */
final class Analysis {
  static final String GROUP_BY = "SELECT country, store, count(*), sum(amount) FROM t GROUP BY ALL";
  static final String CONDITION = "customer < 50 AND store < 100";
  private static final String JOIN =
      "SELECT count(*), sum(a.amount - b.amount) FROM t a JOIN earlier b USING (id)";
  private static final int RUNS = 3;

  private final String name;
  private final Table table;
  private final List<Path> files;
  private final Path out;
  private final List<Yardstick> yardsticks = new ArrayList<>();

  private record Yardstick(String measure, int runs, Timings.Work own, String bare) {}

  Analysis(Lake lake, String name, Path scratch) throws Exception {
    this.name = name;
    this.table = Tables.open(lake.table(name));
    this.files = lake.commits(name).stream().flatMap(List::stream).toList();
    this.out = scratch.resolve("export");
  }

  void run() throws Exception {
    String earlier =
        "(FROM t VERSION AS OF "
            + table.history().head("main").orElseThrow().parent().number()
            + ")";
    Version head = table.resolve(Selector.LATEST);
    String filter = "SELECT * FROM t WHERE " + CONDITION;
    beside("group-by", RUNS, () -> sql(table, GROUP_BY), GROUP_BY);
    beside("filter", RUNS, () -> sql(table, filter), filter);
    beside("join of two snapshots", RUNS, () -> sql(table, JOIN.replace("earlier", earlier)), JOIN);
    beside("Find when", RUNS, () -> findWhen(table), "SELECT count(*) FROM t WHERE " + CONDITION);
    beside(
        "a sum over time",
        RUNS,
        () ->
            Trace.of(
                table,
                "main",
                ColumnFigure.SUM.of(head.schema().column("amount"), null, Times.UTC),
                new Progress()),
        "SELECT sum(amount) FROM t");
    for (ExportFormat format : List.of(ExportFormat.PARQUET, ExportFormat.CSV)) {
      beside(
          "export to " + format.label(),
          1,
          () ->
              Export.of(head, Query.all(head.schema()), new Progress())
                  .toFile(format.writer(), out),
          "COPY t TO "
              + Sql.string(out.toString())
              + (format == ExportFormat.CSV
                  ? " (FORMAT csv)"
                  : " (FORMAT parquet, COMPRESSION zstd)"));
    }
    // Once on their own, since the yardstick has no limit on memory.
    Map<String, Double> alone = new HashMap<>();
    for (Yardstick work : yardsticks) {
      alone.put(work.measure(), Timings.of(1, work.own()).median());
    }
    Timings.reportMemory(name);
    try (BareDuckDb duck = new BareDuckDb()) {
      duck.run("CREATE VIEW t AS FROM " + BareDuckDb.scanOf(files));
      duck.run(
          "CREATE VIEW earlier AS FROM " + BareDuckDb.scanOf(files.subList(0, files.size() - 1)));
      for (Yardstick work : yardsticks) {
        double[] times =
            work.runs() == 1
                ? new double[] {
                  alone.get(work.measure()), Timings.of(1, () -> duck.run(work.bare())).median()
                }
                : Timings.inTurn(work.runs(), work.own(), () -> duck.run(work.bare()));
        Timings.report(
            name,
            work.measure(),
            "%.0f ms; DuckDB %.0f (%.2f×)",
            times[0],
            times[1],
            times[0] / times[1]);
      }
    }
    Files.delete(out);
  }

  static void sql(Table table, String query) {
    try (Outcome.Result result =
        (Outcome.Result)
            Scripts.on(table).session().run(Script.parse(query).get(0), new Progress())) {
      Read.rows(result.rows());
    }
  }

  static void findWhen(Table table) {
    Trace trace =
        Trace.of(
            table,
            "main",
            new Matches(Matches.parse(CONDITION, table, "main"), Times.UTC),
            new Progress());
    if (trace.readings().values().stream().anyMatch(reading -> reading.gap() != null)) {
      throw new IllegalStateException("A snapshot was not read");
    }
  }

  private void beside(String measure, int runs, Timings.Work own, String bare) {
    yardsticks.add(new Yardstick(measure, runs, own, bare));
  }
}
