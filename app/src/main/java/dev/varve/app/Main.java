package dev.varve.app;

import dev.varve.app.cli.Cli;
import dev.varve.model.VarveException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.Locale;
import org.slf4j.LoggerFactory;

/** A plain class, since the JVM refuses to start a JavaFX Application from the class path. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Some libraries format numbers and fold case in the default locale.
    Locale.setDefault(Locale.US);
    UserFolders folders = UserFolders.ofThisSystem();
    LogFile.install(folders.log());
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          LoggerFactory.getLogger(Main.class).error("Failure on {}", thread.getName(), failure);
          System.err.println(
              "varve: "
                  + VarveException.from(failure).problem()
                  + "\nDetails to copy are in "
                  + folders.log());
        });
    System.exit(
        Cli.run(
            args,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            folders));
  }
}
