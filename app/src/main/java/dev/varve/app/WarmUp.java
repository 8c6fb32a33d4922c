package dev.varve.app;

import dev.varve.app.cli.Cli;
import dev.varve.model.format.Samples;
import dev.varve.model.format.Tables;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;

/** Does a little of everything, so that the launcher can record which classes a run needs. */
public final class WarmUp {
  private WarmUp() {}

  /** Takes a scratch folder. */
  public static void main(String[] args) {
    Path scratch = Path.of(args[0]);
    LogFile.install(scratch.resolve("log"));
    for (Path sample : Samples.write(scratch, Instant.now())) {
      String table = sample.toString();
      String first = Tables.open(sample).history().snapshots().get(1).id().toString();
      run("log", table, "--json");
      run("rows", table, "--offset", "10", "--limit", "10", "--format", "jsonl");
      run("rows", table, "--where", "true", "--limit", "10");
      run("rollback", table, "--snapshot", first, "--yes", "--json");
    }
    System.exit(0);
  }

  private static void run(String... args) {
    Cli.run(args, OutputStream.nullOutputStream(), System.err);
  }
}
