package dev.varve.app.cli;

import dev.varve.app.Desktop;
import dev.varve.app.UserFolders;
import dev.varve.model.Times;
import dev.varve.model.commit.Journal;
import dev.varve.model.format.Tables;
import dev.varve.model.storage.Locations;
import dev.varve.model.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** The options that all commands share, and without a command, the window. */
@Command(
    name = "varve",
    description =
        "Shows the history of lakehouse tables, and rolls them back. Without a command, opens the"
            + " window.",
    subcommands = {
      SampleCommand.class,
      LogCommand.class,
      SchemaCommand.class,
      RowsCommand.class,
      DiffCommand.class,
      WhenCommand.class,
      RollbackCommand.class,
      RevertCommand.class,
      SqlCommand.class,
      GuardsCommand.class
    })
final class VarveCommand implements Runnable {
  private final Terminal terminal;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "TABLE", description = "Tables to open in the window.")
  private List<String> tables = List.of();

  @Option(
      names = "--zone",
      scope = ScopeType.INHERIT,
      paramLabel = "ZONE",
      description = "The zone of times that name none, and of times printed (default UTC).")
  private ZoneId zone = Times.UTC;

  @Option(
      names = "--allow-path",
      scope = ScopeType.INHERIT,
      paramLabel = "DIR",
      description = "Let a table read files in this folder outside its own.")
  private List<Path> allowed = new ArrayList<>();

  @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Print stack traces.")
  private boolean debug;

  @SuppressWarnings("unused")
  @Option(
      names = {"-h", "--help"},
      scope = ScopeType.INHERIT,
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  private final UserFolders folders;
  private final List<Table> opened = new ArrayList<>();

  VarveCommand(Terminal terminal, UserFolders folders) {
    this.folders = folders;
    this.terminal = terminal;
  }

  @Override
  public void run() {
    List<Path> paths = tables.stream().map(Locations::fromArgument).toList();
    if (!paths.isEmpty() && tables.get(0).matches("[a-z-]+") && !Files.exists(paths.get(0))) {
      throw new ParameterException(
          spec.commandLine(),
          "\""
              + tables.get(0)
              + "\" is neither a command nor a table. The commands are: "
              + String.join(", ", spec.subcommands().keySet())
              + ".");
    }
    Desktop.open(paths, allowed, folders);
  }

  Terminal terminal() {
    return terminal;
  }

  ZoneId zone() {
    return zone;
  }

  boolean debug() {
    return debug;
  }

  Journal journal() {
    return new Journal(folders.journal());
  }

  Path log() {
    return folders.log();
  }

  /** The tables that this command has opened. */
  List<Table> opened() {
    return opened;
  }

  Table open(String address) {
    Table table = Tables.open(Locations.fromArgument(address), allowed);
    Optional.ofNullable(table.info().notCurrent()).ifPresent(terminal::error);
    opened.add(table);
    return table;
  }
}
