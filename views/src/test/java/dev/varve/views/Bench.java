package dev.varve.views;

import static java.util.stream.Collectors.joining;

import dev.varve.model.api.Tables;
import dev.varve.model.catalog.Home;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.model.ops.journal.Journal;
import dev.varve.views.common.Context;
import dev.varve.views.common.Host;
import dev.varve.views.common.Preferences;
import dev.varve.views.common.Tasks;
import dev.varve.views.grid.GridViewModel;
import dev.varve.views.table.OpenTable;
import dev.varve.views.timeline.Timeline;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A context without a window, whose background work runs only when a test says so. */
public final class Bench implements Host {
  private final Deque<Runnable> background = new ArrayDeque<>();
  private final Deque<Runnable> window = new ArrayDeque<>();
  public final Home home =
      new Home(Path.of("target", "homes", UUID.randomUUID().toString()).toAbsolutePath());
  private final Context context =
      new Context(
          new Tasks(background::add, window::add),
          this,
          Preferences.defaults(),
          ZoneId.of("Asia/Tokyo"),
          new Journal(Path.of("target", "journals", UUID.randomUUID() + ".jsonl")),
          home.catalogs(),
          Path.of("varve.log"));
  private volatile String clipboard;
  private Path chosen;

  public Context context() {
    return context;
  }

  public OpenTable open(Path table) {
    OpenTable open = new OpenTable(new Timeline(Tables.open(table)), context);
    open.grid().setRowsInView(20);
    settle();
    return open;
  }

  /** Finishes the work that is waiting, and holds its results back. */
  public void work() {
    while (!background.isEmpty()) {
      background.poll().run();
    }
  }

  public void deliver() {
    while (!window.isEmpty()) {
      window.poll().run();
    }
  }

  public void settle() {
    while (!background.isEmpty() || !window.isEmpty()) {
      work();
      deliver();
    }
  }

  /** The rows in view, one "1|a" each, with "…" for a cell that is still loading. */
  public static List<String> inView(GridViewModel grid) {
    return LongStream.range(
            grid.topRow(), Math.min(grid.rowCount(), grid.topRow() + grid.rowsInView()))
        .mapToObj(
            row ->
                IntStream.range(0, grid.columns().size())
                    .mapToObj(
                        column ->
                            grid.cell(row, column)
                                .map(cell -> String.valueOf(cell.value()))
                                .orElse("…"))
                    .collect(joining("|")))
        .toList();
  }

  public String clipboard() {
    return clipboard;
  }

  public void willChoose(Path path) {
    chosen = path;
  }

  @Override
  public Optional<Path> chooseFolder() {
    return Optional.ofNullable(chosen);
  }

  @Override
  public Optional<Path> chooseFileToSave(String suggestedName, ExportFormat format) {
    return Optional.ofNullable(chosen);
  }

  @Override
  public void copy(String text) {
    clipboard = text;
  }
}
