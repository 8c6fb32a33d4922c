package dev.varve.views.grid;

import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.ops.export.CsvWriter;
import dev.varve.model.ops.export.Export;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.types.Field;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gets rows out of a grid: to the clipboard, or to a file. */
public final class GridActions {
  private static final long MOST_CELLS_TO_COPY = 1_000_000;

  private final GridViewModel grid;
  private final Context context;

  private final Supplier<String> fileStem;
  private final Job copying;
  private final Job exporting;
  private @Nullable ExtraMenus extras;

  /**
   * @param fileStem the name to suggest for an export, without its ending
   */
  public GridActions(GridViewModel grid, Supplier<String> fileStem) {
    this.grid = grid;
    this.context = grid.context();

    this.fileStem = fileStem;
    this.copying = context.newJob();
    this.exporting = context.newJob();
  }

  public Job exporting() {
    return exporting;
  }

  public void copy(boolean withHeader) {
    grid.cursor()
        .selection()
        .ifPresent(cells -> grid.result().ifPresent(rows -> copy(rows, cells, withHeader)));
  }

  /** Exports all rows that pass the filter, in the order shown, with the columns shown. */
  public void export(ExportFormat format) {
    grid.relation()
        .filter(unused -> !grid.columns().isEmpty())
        .ifPresent(
            rows ->
                export(
                    rows,
                    grid.currentQuery().select(grid.diff().columnsToExport()),
                    format,
                    fileStem.get(),
                    exporting,
                    context));
  }

  /** Asks for a file, and writes the query's rows to it. */
  public static void export(
      Relation rows, Query query, ExportFormat format, String fileStem, Job job, Context context) {
    context
        .host()
        .chooseFileToSave(fileStem + "." + format.extension(), format)
        .ifPresent(
            file ->
                job.start(
                    progress -> {
                      Export.of(rows, query, progress).toFile(format.writer(), file);
                      return Texts.of("grid.exported", file);
                    },
                    context::tell,
                    context::report));
  }

  public Optional<ExtraMenus> extras() {
    return Optional.ofNullable(extras);
  }

  public void setExtras(ExtraMenus source) {
    extras = source;
  }

  private void copy(Relation rows, Selection cells, boolean withHeader) {
    List<Field> columns = grid.columns().subList(cells.firstColumn(), cells.lastColumn() + 1);
    if (cells.rowCount() > MOST_CELLS_TO_COPY / columns.size()) {
      context.report(
          new VarveException(
              Texts.of("grid.tooMuch", Words.number(MOST_CELLS_TO_COPY)),
              Texts.of("grid.exportInstead")));
      return;
    }
    ZoneId zone = context.zone();
    copying.start(
        progress -> {
          try (RowCursor cursor =
              Rows.stream(
                  rows,
                  Query.all(rows.schema()).select(columns),
                  cells.firstRow(),
                  cells.rowCount(),
                  progress)) {
            return CsvWriter.forClipboard(columns, cursor, withHeader, zone);
          }
        },
        context.host()::copy,
        context::report);
  }
}
