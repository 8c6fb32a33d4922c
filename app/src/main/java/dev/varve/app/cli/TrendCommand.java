package dev.varve.app.cli;

import dev.varve.model.api.Table;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.Ref;
import dev.varve.model.ops.export.Export;
import dev.varve.model.ops.trend.Trend;
import dev.varve.model.ops.trend.TrendRequest;
import dev.varve.model.query.duckdb.WarmUp;
import dev.varve.model.query.rows.Query;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "trend", description = "Follow an aggregate through every commit or snapshot.")
final class TrendCommand extends TableCommand {
  @Mixin private OutputOptions output;

  @Option(
      names = "--metric",
      required = true,
      paramLabel = "EXPR",
      description = "A SQL aggregate, such as sum(amount). Columns are followed through renames.")
  private String metric = "";

  @Option(names = "--by", paramLabel = "COLUMN", description = "One figure for each of its values.")
  private @Nullable String by;

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "Only rows for which this SQL condition holds.")
  private @Nullable String where;

  @Option(
      names = "--per",
      paramLabel = "commit|snapshot",
      description = "Over the rows that each commit added or changed (default), or over all rows.")
  private TrendRequest.Per per = TrendRequest.Per.COMMIT;

  @Option(names = "--branch", paramLabel = "NAME", description = "This branch (default main).")
  private String branch = Ref.MAIN;

  @Override
  void run(Terminal terminal) throws IOException {
    WarmUp.forAQuery();
    Table table = open();
    Trend trend =
        Trend.of(
            table, TrendRequest.parse(table, branch, metric, by, where, per, zone()), progress());
    for (Trend.Gap gap : trend.gaps()) {
      terminal.error("Snapshot " + gap.snapshot().id() + " gives no figure. " + gap.reason());
    }
    Relation rows = trend.rows();
    output.write(Export.of(rows, Query.all(rows.schema()), progress()), terminal, zone());
  }
}
