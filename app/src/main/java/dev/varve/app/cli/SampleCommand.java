package dev.varve.app.cli;

import dev.varve.model.ops.sample.Samples;
import dev.varve.model.storage.Locations;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "sample",
    description = "Write the sample tables. One that is already there is left as it is.")
final class SampleCommand implements Runnable {
  @ParentCommand private VarveCommand root;

  @Parameters(paramLabel = "DIR", description = "The folder to write them under.")
  private String folder;

  @Override
  public void run() {
    Samples.write(Locations.fromArgument(folder), Instant.now())
        .forEach(table -> root.terminal().line(table.toString()));
  }
}
