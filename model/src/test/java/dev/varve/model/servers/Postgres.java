package dev.varve.model.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import java.util.stream.Stream;

/** PostgreSQL with one user, who has a password. */
public final class Postgres {
  public static final String PASSWORD = "p@ss/w:rd";

  private static int port;

  private Postgres() {}

  /** The host, port and name of an empty database. */
  public static synchronized String newDatabase() throws IOException, SQLException {
    if (port == 0) {
      start();
    }
    String name = "db" + UUID.randomUUID().toString().replace("-", "");
    try (java.sql.Connection admin = connect(port);
        java.sql.Statement statement = admin.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
    }
    return "127.0.0.1:" + port + "/" + name;
  }

  private static java.sql.Connection connect(int at) throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://127.0.0.1:" + at + "/postgres", "varve", PASSWORD);
  }

  private static void start() throws IOException {
    Path folder = Files.createTempDirectory("postgres");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    Files.writeString(folder.resolve("password"), PASSWORD);
    int free = Programs.freePort();
    run(
            folder,
            "initdb",
            "-D",
            "data",
            "-U",
            "varve",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "--no-sync")
        .onExit()
        .join();
    run(
        folder,
        "postgres",
        "-D",
        "data",
        "-F",
        "-h",
        "127.0.0.1",
        "-k",
        "",
        "-p",
        Integer.toString(free));
    Programs.atExit(folder, () -> run(folder, "pg_ctl", "-D", "data", "-m", "immediate", "stop"));
    Programs.await(
        folder,
        () -> {
          connect(free).close();
          return free;
        });
    port = free;
  }

  /** It refuses to run as root. */
  private static Process run(Path folder, String... command) throws IOException {
    Stream<String> asOther =
        System.getProperty("user.name").equals("root")
            ? Stream.of("runuser", "-u", "postgres", "--")
            : Stream.empty();
    return Programs.start(folder, Stream.concat(asOther, Stream.of(command)).toList());
  }
}
