package dev.varve.views.grid;

import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.ops.export.CsvWriter;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.types.Field;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import java.time.ZoneId;
import java.util.List;

/** Copies a grid's selection, also the part of it that was never in view. */
final class GridClipboard {
  private static final long MOST_CELLS = 1_000_000;

  private final GridViewModel grid;
  private final Context context;
  private final Job copying;

  GridClipboard(GridViewModel grid, Context context) {
    this.grid = grid;
    this.context = context;
    this.copying = context.newJob();
  }

  void copy(boolean withHeader) {
    grid.cursor()
        .selection()
        .ifPresent(cells -> grid.result().ifPresent(rows -> copy(rows, cells, withHeader)));
  }

  private void copy(Relation rows, Selection cells, boolean withHeader) {
    List<Field> columns = grid.columns().subList(cells.firstColumn(), cells.lastColumn() + 1);
    if (cells.rowCount() > MOST_CELLS / columns.size()) {
      context.report(
          new VarveException(
              Texts.of("grid.tooMuch", Words.number(MOST_CELLS)), Texts.of("grid.exportInstead")));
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
