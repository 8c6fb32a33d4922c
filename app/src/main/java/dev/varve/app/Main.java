package dev.varve.app;

import dev.varve.app.cli.Cli;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.Locale;

/** A plain class, since the JVM refuses to start a JavaFX Application from the class path. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Some libraries format numbers and fold case in the default locale.
    Locale.setDefault(Locale.US);
    LogFile.install(UserFolders.ofThisSystem().log());
    System.exit(
        Cli.run(
            args,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err)));
  }
}
