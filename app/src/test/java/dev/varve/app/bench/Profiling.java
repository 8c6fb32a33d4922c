package dev.varve.app.bench;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Progress;
import dev.varve.model.Times;
import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.profile.ColumnProfile;
import dev.varve.model.ops.profile.Profiles;
import dev.varve.model.query.duckdb.DuckTypes;
import dev.varve.model.query.rows.Literals;
import java.nio.file.Path;
import java.util.List;

/** The profiles of columns of several kinds, beside DuckDB working out the same figures. */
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
    try (BareDuckDb duck = new BareDuckDb()) {
      for (ColumnProfile profile : profiles) {
        String name = profile.column().name();
        duck.run(
            "CREATE OR REPLACE VIEW t AS SELECT "
                + name
                + " AS v FROM "
                + BareDuckDb.scanOf(files));
        List<String> bare = bare(profile);
        double[] times = Timings.inTurn(RUNS, () -> profile(name), () -> bare.forEach(duck::run));
        Timings.report(
            TABLE,
            "profile of " + name + " (" + profile.distinct() + " values)",
            "%.0f ms; DuckDB %.0f (%.2f×)",
            times[0],
            times[1],
            times[0] / times[1]);
      }
    }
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
