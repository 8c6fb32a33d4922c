package dev.varve.app.bench;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.Table;
import dev.varve.model.api.Tables;
import dev.varve.model.api.catalog.Connection;
import dev.varve.model.api.catalog.Setting;
import dev.varve.model.api.scan.Footer;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.catalog.Catalogs;
import dev.varve.model.catalog.Home;
import dev.varve.model.net.Concurrently;
import dev.varve.model.net.Server;
import dev.varve.model.query.rows.Pager;
import dev.varve.model.servers.Seaweed;
import dev.varve.model.servers.Wire;
import dev.varve.model.storage.FileInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** One table on SeaweedFS, behind a proxy that delays each request. */
record ObjectStorage(Lake lake, Path scratch) {
  private static final Duration DELAY = Duration.ofMillis(30);

  void run() throws Exception {
    Path local = lake.table("iceberg");
    Read.copy(local, Seaweed.path("s3://lake/bench/iceberg"));
    Analysis.sql(Tables.open(local), Analysis.GROUP_BY);
    try (Wire wire = new Wire()) {
      wire.fail(
          request -> true,
          (request, real) -> {
            Server.pause(DELAY);
            return real.answer(request);
          });
      open(wire);
      Table browsed = open(wire);
      double page =
          Timings.of(
                  1,
                  () -> {
                    Version head = browsed.resolve(Selector.LATEST);
                    try (Pager pager = new Pager(head)) {
                      pager.page(0, head.schema().columns(), new Progress()).close();
                    }
                  })
              .median();
      Timings.report("s3", "first rows after the timeline", "%.0f ms", page);
      Table table = open(wire);
      wire.forget();
      double cold = Timings.of(1, () -> Analysis.sql(table, Analysis.GROUP_BY)).median();
      Timings.report(
          "s3",
          "group-by",
          "%.0f ms in %d requests; %.2f× the bytes of its column chunks",
          cold,
          wire.requests.size(),
          (double) wire.bytesSent.get() / chunkBytes());
      Table near = Tables.open(local);
      double[] times =
          Timings.inTurn(
              5,
              () -> Analysis.sql(table, Analysis.GROUP_BY),
              () -> Analysis.sql(near, Analysis.GROUP_BY));
      Timings.report(
          "s3",
          "group-by from the cache",
          "%.0f ms; a local folder %.0f (%.2f×)",
          times[0],
          times[1],
          times[0] / times[1]);
      longLog(wire);
    }
  }

  private void longLog(Wire wire) throws Exception {
    String log = "delta-billion/_delta_log";
    Path remote = Seaweed.path("s3://lake/bench/" + log);
    Concurrently.forEach(
        Read.files(lake.table("delta-billion").resolve("_delta_log")),
        file -> {
          try {
            Files.write(remote.resolve(file.getFileName().toString()), Files.readAllBytes(file));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    Catalogs catalogs = catalogs(wire);
    long start = System.nanoTime();
    Table recent = catalogs.open("c:delta-billion", List.of(), true);
    long shown = System.nanoTime();
    recent.whole();
    Timings.report(
        "s3",
        "a Delta log of 10,000 commits",
        "the newest %d after %.0f ms; all after %.0f",
        recent.history().snapshots().size(),
        (shown - start) / 1e6,
        (System.nanoTime() - start) / 1e6);
  }

  private Table open(Wire wire) throws IOException {
    return catalogs(wire).open("c:iceberg", List.of());
  }

  /** With an empty cache. */
  private Catalogs catalogs(Wire wire) throws IOException {
    return new Home(Files.createTempDirectory(scratch, "home"))
        .with(
            "c",
            Connection.Type.FOLDER,
            Home.plus(
                Seaweed.settings(wire.uri(), "reader"), Setting.WAREHOUSE, "s3://lake/bench"));
  }

  private long chunkBytes() throws IOException {
    long bytes = 0;
    for (Path file : lake.data().commits()) {
      try (FileInput in = FileInput.open(file)) {
        bytes +=
            Footer.metadata(in, false).getRow_groups().stream()
                .flatMap(group -> group.getColumns().stream())
                .map(chunk -> chunk.getMeta_data())
                .filter(
                    chunk ->
                        List.of("store", "amount", "country")
                            .containsAll(chunk.getPath_in_schema()))
                .mapToLong(chunk -> chunk.getTotal_compressed_size())
                .sum();
      }
    }
    return bytes;
  }
}
