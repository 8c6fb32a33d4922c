package dev.varve.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.app.Desktop;
import dev.varve.app.UserFolders;
import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.ChoiceNeededException;
import dev.varve.model.api.write.OutcomeUnknownException;
import dev.varve.model.api.write.PartlyWrittenException;
import dev.varve.model.api.write.TableMovedException;
import dev.varve.model.ops.check.Damage;
import dev.varve.model.storage.DamagedFileException;
import java.io.File;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;

/** Runs one command line, and turns its failure into a few plain lines and an exit status. */
public final class Cli {
  static final int FAILED = 1;
  static final int MOVED = 3;
  static final int OUTCOME_UNKNOWN = 4;
  static final int ALERT = 5;

  private static final Logger LOG = LoggerFactory.getLogger(Cli.class);

  private Cli() {}

  public static int run(
      String[] args, OutputStream stdout, OutputStream stderr, UserFolders folders) {
    ProgressLine progress =
        new ProgressLine(
            stderr,
            descriptor ->
                stderr instanceof FileOutputStream && ProgressLine.isTerminal(descriptor));
    Terminal terminal = new Terminal(stdout, stderr, progress);
    VarveCommand root = new VarveCommand(terminal, folders);
    try {
      int status =
          isOnlyPaths(args)
              ? openWindow(root, folders, args)
              : parser(root, args, stdout).execute(args);
      terminal.flush();
      return status;
    } catch (UncheckedIOException | OutOfMemoryError | StackOverflowError | LinkageError e) {
      return failed(e, root, terminal);
    } finally {
      progress.end();
    }
  }

  /** As when a desktop starts Varve, which then need not wait for the parser. */
  private static boolean isOnlyPaths(String[] args) {
    return Arrays.stream(args)
        .allMatch(arg -> !arg.startsWith("-") && arg.contains(File.separator));
  }

  private static int openWindow(VarveCommand root, UserFolders folders, String[] tables) {
    try {
      Desktop.open(List.of(tables), List.of(), folders);
      return CommandLine.ExitCode.OK;
    } catch (RuntimeException e) {
      return failed(e, root, root.terminal());
    }
  }

  private static CommandLine parser(VarveCommand root, String[] args, OutputStream stdout) {
    Terminal terminal = root.terminal();
    CommandLine line =
        root.lineFor(List.of(args))
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setOut(new PrintWriter(new OutputStreamWriter(stdout, UTF_8), true))
            .setErr(terminal.errors())
            .setParameterExceptionHandler((wrong, unused) -> wrongUsage(wrong, terminal))
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> failed(failure, root, terminal));
    line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_FOOTER, Cli::examples);
    return line.setHelpSectionMap(line.getHelpSectionMap());
  }

  private static String examples(CommandLine.Help help) {
    ResourceBundle examples = ResourceBundle.getBundle("dev.varve.app.cli.examples", Locale.ROOT);
    String key = help.commandSpec().qualifiedName(".");
    return examples.containsKey(key) ? "\nExamples:\n" + examples.getString(key).indent(2) : "";
  }

  private static int wrongUsage(ParameterException wrong, Terminal terminal) {
    terminal.error("varve: " + String.valueOf(wrong.getMessage()).replaceFirst("^Error: ", ""));
    terminal.error("See: " + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return CommandLine.ExitCode.USAGE;
  }

  private static int failed(Throwable failure, VarveCommand root, Terminal terminal) {
    if (terminal.readerHasLeft()) {
      return CommandLine.ExitCode.OK;
    }
    LOG.warn("The command failed", failure);
    VarveException explained = VarveException.from(failure);
    terminal.error("varve: " + explained.problem());
    if (explained instanceof ChoiceNeededException choice) {
      choice
          .choices()
          .forEach(
              option ->
                  terminal.error(
                      "  "
                          + option.address()
                          + (option.detail().equals(option.address())
                              ? ""
                              : "  (" + option.detail() + ")")));
    }
    causes(failure)
        .filter(DamagedFileException.class::isInstance)
        .findFirst()
        .ifPresent(
            damage ->
                root.opened()
                    .forEach(
                        table ->
                            terminal.error(
                                Damage.describe(
                                    table, (DamagedFileException) damage, new Progress()))));
    terminal.error(explained.remedy());
    if (causes(failure).anyMatch(cause -> !(cause instanceof VarveException))) {
      terminal.error("Details to copy are in " + root.log());
    }
    if (root.debug()) {
      failure.printStackTrace(terminal.errors());
    }
    return explained instanceof TableMovedException
        ? MOVED
        : explained instanceof OutcomeUnknownException
                || explained instanceof PartlyWrittenException
                || explained instanceof PartlyRunException
            ? OUTCOME_UNKNOWN
            : FAILED;
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }
}
