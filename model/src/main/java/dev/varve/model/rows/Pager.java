package dev.varve.model.rows;

import dev.varve.model.Progress;
import dev.varve.model.arrow.Page;
import dev.varve.model.table.Field;
import dev.varve.model.table.Relation;
import dev.varve.model.table.RowCursor;
import dev.varve.model.table.Scans;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a relation into Arrow pages. Reading on from the last page costs no new seek. */
public final class Pager implements AutoCloseable {
  public static final int PAGE_ROWS = 256;

  private final Relation relation;
  private @Nullable RowCursor cursor;
  private Progress cursorProgress = new Progress();
  private long nextPage;

  public Pager(Relation relation) {
    this.relation = relation;
  }

  /** The caller closes the page. It is short or empty where the rows end. */
  public synchronized Page page(long index, Progress progress) {
    List<Field> columns = relation.schema().columns();
    if (cursor == null || index != nextPage || cursorProgress.isCancelled()) {
      close();
      cursorProgress = new Progress();
      cursor = Scans.open(relation.splits(), columns, index * PAGE_ROWS, cursorProgress);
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
