package dev.varve.app.packaging;

import dev.varve.app.Desktop;
import dev.varve.app.LogFile;
import dev.varve.app.UserFolders;
import dev.varve.app.cli.Cli;
import dev.varve.model.api.Tables;
import dev.varve.model.ops.sample.Samples;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.slf4j.LoggerFactory;

/** Does a little of everything, so that the launcher can record which classes a run needs. */
public final class WarmUp {
  private WarmUp() {}

  /** Takes a scratch folder. */
  public static void main(String[] args) throws IOException {
    Path scratch = Path.of(args[0]);
    UserFolders folders = UserFolders.under(scratch);
    LogFile.install(folders.log());
    Consumer<List<String>> run =
        words ->
            Cli.run(
                words.toArray(String[]::new), OutputStream.nullOutputStream(), System.err, folders);
    List<Path> samples = Samples.write(scratch, Instant.now());
    for (Path sample : samples) {
      String table = sample.toString();
      String first = Tables.open(sample).history().snapshots().get(1).id().toString();
      run.accept(List.of("log", table, "--json"));
      run.accept(List.of("rows", table, "--offset", "10", "--limit", "10", "--format", "jsonl"));
      run.accept(List.of("rows", table, "--where", "true", "--limit", "10"));
      run.accept(List.of("diff", table, first, "main", "--rows", "--json"));
      run.accept(List.of("rollback", table, "--snapshot", first, "--yes", "--json"));
    }
    Desktop.rehearse(samples.get(0).toString(), folders);
    loadTheWindowsClasses();
    System.exit(0);
  }

  /** A build may have no display, so they are loaded and not run. */
  private static void loadTheWindowsClasses() throws IOException {
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (jar.matches(".*(javafx-|varve-|ikonli-)[^/\\\\]*\\.jar")) {
        try (JarFile classes = new JarFile(jar)) {
          classes.stream()
              .map(JarEntry::getName)
              .filter(name -> name.endsWith(".class") && !name.endsWith("-info.class"))
              .forEach(WarmUp::load);
        }
      }
    }
  }

  private static void load(String file) {
    try {
      Class.forName(
          file.replaceFirst("\\.class$", "").replace('/', '.'),
          false,
          WarmUp.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      LoggerFactory.getLogger(WarmUp.class).debug("{} is for another platform", file, e);
    }
  }
}
