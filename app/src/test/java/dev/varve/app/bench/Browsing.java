package dev.varve.app.bench;

import dev.varve.model.Progress;
import dev.varve.model.Read;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Footer;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.rows.Pager;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.Schema;
import dev.varve.views.grid.GridViewModel;
import dev.varve.views.table.TableViewModel;
import dev.varve.views.timeline.Stop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;

/** Scrubs, scrolls, filters and sorts one table in the window. */
final class Browsing {
  private static final int STEPS = 19;
  private static final int JUMPS = 40;
  private static final int QUERY_RUNS = 5;
  private static final int DRAG_FRAMES = 15;
  private static final String FILTER = "customer < 50 AND store < 100";

  private final Window window;
  private final Lake lake;
  private final String name;
  private final Random random = new Random(7);
  private TableViewModel table;
  private GridViewModel grid;
  private Runnable check = () -> {};

  Browsing(Window window, Lake lake, String name) {
    this.window = window;
    this.lake = lake;
    this.name = name;
  }

  void run() throws Exception {
    Path folder = lake.table(name);
    Timings opening = window.watchStalls();
    Window.Shown opened =
        window.time(
            () -> window.shell().open(List.of(folder.toString())),
            () -> window.shell().current().get() != null,
            unused -> {});
    table = window.call(() -> window.shell().current().get());
    grid = table.grid();
    window.call(
        () -> {
          grid.content()
              .subscribe(
                  () -> {
                    grid.content().getValue();
                    check.run();
                  });
          return null;
        });
    Timings.report(
        name,
        "drop to timeline",
        "%.0f ms; longest stall %.0f",
        opened.paintedNanos() / 1e6,
        opening.percentile(100));
    Timings stalls;
    if (name.equals("paimon-keyed")) {
      stalls = window.watchStalls();
      merge();
    } else {
      untilRows(() -> {});
      counted();
      stalls = window.watchStalls();
      steps();
      drags();
      jumps();
      if (name.matches("[a-z]+(-deletes)?")) {
        queries();
      }
    }
    Timings.report(
        name,
        "stalls of the window's thread",
        "p99 %.0f ms, longest %.0f",
        stalls.percentile(99),
        stalls.percentile(100));
    Timings.reportMemory(name);
    window.call(
        () -> {
          window.shell().close(table);
          return null;
        });
  }

  /**
   * Anywhere on the timeline. At the last row each snapshot shows a file that no other has shown.
   */
  private void steps() throws Exception {
    List<Stop> stops = new ArrayList<>(table.timeline().timeline().stops());
    stops.remove(stops.size() - 1);
    Collections.shuffle(stops, random);
    int each = Math.min(stops.size() / 2, STEPS);
    Timings unseen = new Timings();
    for (int i = 0; i < 2 * each; i++) {
      Stop stop = stops.get(i);
      if (i == each) {
        untilRows(() -> table.timeline().goToLatest("main"));
        untilRows(() -> grid.scrollTo(Long.MAX_VALUE));
      }
      unseen.add(untilRows(() -> table.timeline().select(stop)).paintedNanos());
    }
    Timings.report(name, "step to an unseen snapshot", "%s", unseen);
    Timings ready = new Timings();
    Timings painted = new Timings();
    for (int i = 0; i < STEPS; i++) {
      Thread.sleep(250);
      int direction = i < STEPS / 2 ? -1 : 1;
      Window.Shown shown = untilRows(() -> table.timeline().step(direction));
      ready.add(shown.readyNanos());
      painted.add(shown.paintedNanos());
    }
    Timings.report(
        name, "step to a seen or prefetched one", "rows ready %s; painted %s", ready, painted);
  }

  /** A stop a frame, across a tenth of the timeline, and then the wait for the last one's rows. */
  private void drags() throws Exception {
    untilRows(() -> grid.scrollTo(0));
    List<Stop> stops = table.timeline().timeline().stops();
    int stride = Math.max(1, stops.size() / 10 / DRAG_FRAMES);
    Timings waits = new Timings();
    for (int drag = 0; drag < 10; drag++) {
      int start = random.nextInt(stops.size());
      for (int frame = 0; frame < DRAG_FRAMES; frame++) {
        Stop stop = stops.get((start + frame * stride) % stops.size());
        Platform.runLater(() -> table.timeline().select(stop));
        Thread.sleep(16);
      }
      Stop last = stops.get((start + DRAG_FRAMES * stride) % stops.size());
      waits.add(untilRows(() -> table.timeline().select(last)).paintedNanos());
    }
    Timings.report(name, "end of a drag", "%s", waits);
  }

  private void jumps() throws Exception {
    untilRows(() -> table.timeline().goToLatest("main"));
    counted();
    Timings ready = new Timings();
    Timings painted = new Timings();
    for (long row : random.longs(JUMPS, 0, window.call(grid::rowCount)).toArray()) {
      Window.Shown shown = untilRows(() -> grid.scrollTo(row));
      ready.add(shown.readyNanos());
      painted.add(shown.paintedNanos());
    }
    List<Path> files =
        name.endsWith("-wide")
            ? List.of(lake.wideFile())
            : name.matches(".*-(billion|10k-files)") ? lake.smallFiles() : lake.data().commits();
    try (BareDuckDb duck = new BareDuckDb()) {
      Timings bare =
          Timings.of(
              JUMPS,
              () -> {
                Path file = files.get(random.nextInt(files.size()));
                long row = random.nextLong(Footer.of(file).orElseThrow().rows() - Pager.PAGE_ROWS);
                duck.run(
                    "FROM "
                        + BareDuckDb.scanOf(List.of(file))
                        + " WHERE file_row_number BETWEEN "
                        + row
                        + " AND "
                        + (row + Pager.PAGE_ROWS - 1));
              });
      Timings.report(
          name, "jump to a row", "rows ready %s; painted %s; DuckDB %s", ready, painted, bare);
    }
  }

  private void queries() throws Exception {
    Schema schema = grid.schema();
    List<SortKey> byAmount = List.of(new SortKey(schema.column("amount").id(), true));
    query("filter", () -> grid.query().filterBy(FILTER), grid::isFiltered, "WHERE " + FILTER);
    query("sort", () -> grid.query().sortBy(byAmount), () -> true, "ORDER BY amount DESC");
  }

  private void query(String kind, Runnable ask, BooleanSupplier asked, String clause)
      throws Exception {
    Timings first = new Timings();
    Timings placeholders = new Timings();
    for (int run = 0; run < QUERY_RUNS; run++) {
      placeholders.add(window.time(ask, asked, listener -> check = listener).paintedNanos());
      clear();
      first.add(
          window
              .time(
                  ask, () -> asked.getAsBoolean() && grid.isFilled(), listener -> check = listener)
              .paintedNanos());
      clear();
    }
    window.unwatched(() -> reportBeside(kind, first, placeholders, clause));
  }

  private void reportBeside(String kind, Timings first, Timings placeholders, String clause)
      throws Exception {
    try (BareDuckDb duck = new BareDuckDb()) {
      Timings bare =
          Timings.of(
              QUERY_RUNS,
              () ->
                  duck.run(
                      "FROM "
                          + BareDuckDb.scanOf(lake.data().commits())
                          + " "
                          + clause
                          + " LIMIT "
                          + Pager.PAGE_ROWS));
      Timings.report(
          name,
          kind + ", first page",
          "%.0f ms (placeholders %.0f); DuckDB %.0f",
          first.median(),
          placeholders.median(),
          bare.median());
    }
  }

  private void merge() throws Exception {
    Timings placeholders = new Timings();
    Timings rows = new Timings();
    Timings library = new Timings();
    for (Stop stop : table.timeline().timeline().stops().subList(5, 15)) {
      Version version = table.table().resolve(stop.selector());
      placeholders.add(
          window
              .time(
                  () -> table.timeline().select(table.timeline().timeline().latest("main")),
                  () -> true,
                  unused -> {})
              .paintedNanos());
      rows.add(untilRows(() -> table.timeline().select(stop)).paintedNanos());
      window.call(
          () -> {
            grid.cancel();
            return null;
          });
      library.add(
          (long)
              (1e6
                  * Timings.of(
                          1,
                          () ->
                              Read.all(
                                  Scans.open(
                                          version.splits(),
                                          version.schema().columns(),
                                          0,
                                          new Progress())
                                      .limit(Pager.PAGE_ROWS)))
                      .median()));
    }
    Timings.report(
        name,
        "step with a merge",
        "header %s; rows %s; the format's reader %s",
        placeholders,
        rows,
        library);
  }

  private void clear() throws Exception {
    untilRows(
        () -> {
          grid.query().filterBy("");
          grid.query().sortBy(List.of());
        });
    // As long as it takes to type the next.
    Thread.sleep(3000);
  }

  private void counted() throws Exception {
    window.time(
        () -> {}, () -> grid.size().filter(Count::exact).isPresent(), listener -> check = listener);
  }

  private Window.Shown untilRows(Runnable action) throws Exception {
    return window.time(
        action,
        () -> {
          grid.failure()
              .ifPresent(
                  failure -> {
                    throw failure;
                  });
          return grid.isFilled();
        },
        listener -> check = listener);
  }
}
