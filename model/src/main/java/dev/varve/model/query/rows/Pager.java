package dev.varve.model.query.rows;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.api.scan.Split;
import dev.varve.model.query.arrow.Page;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts some columns of some rows into Arrow pages. Reading on from the last page costs no new seek.
 */
public final class Pager implements AutoCloseable {
  public static final int PAGE_ROWS = 256;

  private final List<? extends Split> splits;
  private @Nullable RowCursor cursor;
  private Progress cursorProgress = new Progress();
  private List<Field> cursorColumns = List.of();
  private long nextPage;

  public Pager(Relation relation) {
    this.splits = relation.parts();
  }

  /** The caller closes the page. It is short or empty where the rows end. */
  public synchronized Page page(long index, List<Field> columns, Progress progress) {
    if (cursor == null
        || index != nextPage
        || !columns.equals(cursorColumns)
        || cursorProgress.isCancelled()) {
      close();
      cursorProgress = new Progress();
      cursorColumns = columns;
      cursor = Scanner.rows(splits, columns, index * PAGE_ROWS, cursorProgress);
    }
    try {
      progress.onCancel(cursorProgress::cancel);
      Page page = Page.read(columns, cursor, PAGE_ROWS);
      nextPage = index + 1;
      return page;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized void close() {
    if (cursor != null) {
      cursor.close();
      cursor = null;
    }
  }
}
