package dev.varve.app.bench;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.profile.ColumnProfile;
import dev.varve.model.ops.profile.Profiles;
import dev.varve.model.ops.summary.Groups;
import dev.varve.model.ops.summary.SelectionSummary;
import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.query.rows.HeldRows;
import dev.varve.model.query.rows.Literals;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.query.rows.TextSearch;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.nio.file.Path;
import java.util.List;

/** Profiles beside DuckDB working out the same figures, and the grid's summaries and search. */
final class Profiling {
  private static final String TABLE = "iceberg";
  private static final List<String> COLUMNS =
      List.of("country", "store", "customer", "id", "amount", "placed_at", "reference");
  private static final int RUNS = 3;

  private final Version head;
  private final List<Path> files;

  Profiling(Lake lake) throws Exception {
    this.head = Tables.open(lake.table(TABLE)).resolve(Selector.LATEST);
    this.files = lake.commits(TABLE).stream().flatMap(List::stream).toList();
  }

  void run() throws Exception {
    // First on their own, since the yardstick has no limit on memory.
    List<ColumnProfile> profiles = COLUMNS.stream().map(this::profile).toList();
    Timings.reportMemory("profile");
    grid();
    try (BareDuckDb duck = new BareDuckDb()) {
      for (ColumnProfile profile : profiles) {
        String name = profile.column().name();
        duck.run(
            "CREATE OR REPLACE VIEW t AS SELECT "
                + name
                + " AS v FROM "
                + BareDuckDb.scanOf(files));
        List<String> bare = bare(profile);
        // The least that exact figures can cost, or for estimates, that reading the column does.
        String floor =
            profile.isExact()
                ? "SELECT v, count(*) FROM t GROUP BY v"
                : "SELECT max(hash(v)) FROM t";
        double[] times =
            Timings.inTurn(
                RUNS, () -> profile(name), () -> bare.forEach(duck::run), () -> duck.run(floor));
        Timings.report(
            TABLE,
            "profile of " + name + " (" + profile.distinct() + " values)",
            "%.0f ms; DuckDB %.0f (%.2f×); one pass %.0f",
            times[0],
            times[1],
            times[0] / times[1],
            times[2]);
      }
    }
  }

  private void grid() throws Exception {
    Schema schema = head.schema();
    List<Field> numbers = List.of(schema.column("amount"), schema.column("price"));
    Query all = Query.all(schema);
    time(
        "summary of two whole columns",
        () -> SelectionSummary.of(head, numbers, 0, Rows.NO_LIMIT, new Progress()));
    Query sorted =
        all.where(Filter.parse("paid", schema))
            .orderBy(List.of(new SortKey(numbers.get(0).id(), true)));
    try (HeldRows shown = Rows.hold(head, sorted, new Progress())) {
      time(
          "the same, filtered and sorted",
          () -> SelectionSummary.of(shown, numbers, 0, Rows.NO_LIMIT, new Progress()));
    }
    for (String text : List.of("nowhere", "123456789012")) {
      Filter search = TextSearch.filter(schema, schema.columns(), text, Times.UTC);
      time(
          "search of all rows for " + text,
          () -> Rows.hold(head, all.where(search), new Progress()).close());
    }
    for (String column : List.of("store", "id")) {
      time(
          "groups of " + column,
          () ->
              Groups.of(head, schema.column(column), numbers, null, Times.UTC, new Progress())
                  .close());
    }
    Timings.reportMemory("grid");
  }

  private static void time(String measure, Timings.Work work) throws Exception {
    Timings.report(TABLE, measure, "%.0f ms", Timings.of(1, work).median());
  }

  private ColumnProfile profile(String column) {
    return Profiles.of(head, head.schema().column(column), null, Times.UTC, new Progress());
  }

  /** DuckDB estimates where Varve does, and is given the histogram's bounds. */
  private static List<String> bare(ColumnProfile profile) {
    String figures = "SELECT count(*), count(v), min(v), max(v), ";
    ColumnProfile.Histogram histogram = profile.histogram();
    String spread =
        histogram == null
            ? ""
            : (profile.isExact() ? ", quantile_disc" : ", approx_quantile")
                + "(v, [0.25, 0.5, 0.75]), histogram(v, "
                + histogram.bins().stream()
                    .map(bin -> Literals.of(profile.column().type(), bin.to()))
                    .collect(
                        joining(
                            ", ", "[", "]::" + DuckTypes.nameOf(profile.column().type()) + "[])"));
    return profile.isExact()
        ? List.of(
            figures + "count(DISTINCT v)" + spread + " FROM t",
            "SELECT v, count(*) FROM t GROUP BY v ORDER BY 2 DESC LIMIT 10")
        : List.of(figures + "approx_count_distinct(v), approx_top_k(v, 10)" + spread + " FROM t");
  }
}
