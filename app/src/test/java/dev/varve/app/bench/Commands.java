package dev.varve.app.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.model.api.Tables;
import dev.varve.model.api.table.Snapshot;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Whole processes, started cold through the launcher, and PyIceberg doing the same. */
record Commands(Path launcher, Lake lake, Path scratch) {
  private static final int RUNS = 3;
  private static final String PYTHON =
      """
      import sys, pyarrow as pa, pyarrow.compute as pc
      from pyiceberg.table import StaticTable
      table = StaticTable.from_metadata(sys.argv[1] + "/metadata/v1.metadata.json")
      job = sys.argv[2]
      if job == "offset":
          rows = table.scan(limit=15_000_200).to_arrow().slice(15_000_000)
      elif job == "filter":
          rows = table.scan(row_filter="customer < 50 AND store < 100").to_arrow()
      elif job == "top":
          every = table.scan().to_arrow()
          rows = every.take(pc.select_k_unstable(every, 200, [("amount", "descending")]))
      else:
          before = table.scan(snapshot_id=table.current_snapshot().parent_snapshot_id).to_arrow()
          after = table.scan(selected_fields=("id",)).to_arrow()
          rows = before.filter(pc.invert(pc.is_in(before["id"], after["id"].combine_chunks())))
      for row in rows.to_pylist():
          print(row)
      """;

  void againstPyIceberg(String python) throws Exception {
    String table = lake.table("iceberg-rewritten").toString();
    Snapshot head = Tables.open(Path.of(table)).history().head("main").orElseThrow();
    Map<String, List<String>> jobs = new LinkedHashMap<>();
    jobs.put(
        "offset",
        List.of("rows", table, "--offset", "15000000", "--limit", "200", "--format", "jsonl"));
    jobs.put(
        "filter",
        List.of("rows", table, "--where", "customer < 50 AND store < 100", "--format", "jsonl"));
    jobs.put(
        "top",
        List.of("rows", table, "--order-by", "amount:desc", "--limit", "200", "--format", "jsonl"));
    jobs.put(
        "deleted",
        List.of("diff", table, head.parent().toString(), head.id().toString(), "--rows", "--json"));
    run(List.of(launcher.toString(), "--help"));
    for (Map.Entry<String, List<String>> job : jobs.entrySet()) {
      double own =
          Timings.of(
                  RUNS,
                  () ->
                      run(
                          Stream.concat(Stream.of(launcher.toString()), job.getValue().stream())
                              .toList()))
              .median();
      double other =
          python == null
              ? Double.NaN
              : Timings.of(RUNS, () -> run(List.of(python, "-c", PYTHON, table, job.getKey())))
                  .median();
      Timings.report(
          "iceberg-rewritten",
          "cold command: " + job.getKey(),
          "%.0f ms; PyIceberg %.0f (%.1f×)",
          own,
          other,
          other / own);
    }
  }

  void launch() throws Exception {
    Map<String, Timings> milestones = new LinkedHashMap<>();
    ProcessBuilder window = command(List.of(launcher.toString(), lake.table("iceberg").toString()));
    window.environment().put("VARVE_JAVA_OPTS", "-Dvarve.milestones=true");
    for (int run = 0; run < 5; run++) {
      long start = System.nanoTime();
      Process process = window.start();
      BufferedReader lines = process.inputReader(UTF_8);
      for (String milestone : List.of("window", "rows")) {
        if (!milestone.equals(lines.readLine())) {
          throw new IllegalStateException("The launch did not reach " + milestone);
        }
        milestones
            .computeIfAbsent(milestone, unused -> new Timings())
            .add(System.nanoTime() - start);
      }
      process.destroyForcibly().waitFor();
    }
    milestones.forEach(
        (milestone, timings) ->
            Timings.report("iceberg", "launch to " + milestone, "%.0f ms", timings.median()));
  }

  private void run(List<String> words) throws Exception {
    if (command(words).redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor() != 0) {
      throw new IllegalStateException("Failed: " + words);
    }
  }

  private ProcessBuilder command(List<String> words) {
    ProcessBuilder command =
        new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT);
    Stream.of("CONFIG", "DATA", "STATE")
        .forEach(kind -> command.environment().put("XDG_" + kind + "_HOME", scratch.toString()));
    return command;
  }
}
