package dev.varve.views.grid;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.arrow.Page;
import dev.varve.model.rows.Pager;
import dev.varve.model.rows.Query;
import dev.varve.model.rows.Rows;
import dev.varve.model.rows.StoredRows;
import dev.varve.model.table.Count;
import dev.varve.model.table.Relation;
import dev.varve.model.table.Scans;
import dev.varve.views.common.Job;
import dev.varve.views.common.Tasks;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one query over one relation. It is never pointed at another, so its rows cannot
 * appear under other columns. For the window's thread only, which alone reads and frees pages.
 */
final class RowFeed {
  private static final long CACHE_BYTES = 64L << 20;

  private final Tasks tasks;
  private final Runnable changed;
  private final Job preparing;
  private final Job paging;
  private final Map<Long, Page> pages = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Long, VarveException> failedPages = new HashMap<>();
  private @Nullable Source source;
  private @Nullable Count size;
  private @Nullable VarveException failure;
  private long firstWanted;
  private long lastWanted;
  private long loading = -1;

  private record Source(Relation rows, Count size, Optional<String> caveat, Pager pager)
      implements AutoCloseable {
    @Override
    public void close() {
      pager.close();
      if (rows instanceof StoredRows stored) {
        stored.close();
      }
    }
  }

  RowFeed(Relation relation, Query query, Job preparing, Tasks tasks, Runnable changed) {
    this.tasks = tasks;
    this.changed = changed;
    this.preparing = preparing;
    this.paging = new Job(tasks);
    preparing.start(progress -> prepare(relation, query, progress), this::prepared, this::failed);
  }

  /** Null until it is known at least roughly. */
  @Nullable Count size() {
    return size;
  }

  /** The result as it is shown, once it is ready. */
  Optional<Relation> rows() {
    return Optional.ofNullable(source).map(Source::rows);
  }

  /** What keeps the rows in view from being shown. */
  Optional<VarveException> failure() {
    return Optional.ofNullable(failure)
        .or(
            () ->
                LongStream.rangeClosed(firstWanted, lastWanted)
                    .mapToObj(failedPages::get)
                    .filter(Objects::nonNull)
                    .findFirst());
  }

  Optional<String> caveat() {
    return Optional.ofNullable(source).flatMap(Source::caveat);
  }

  /** The page that holds the row, if it has arrived. */
  @Nullable Page pageOf(long row) {
    Page page = pages.get(row / Pager.PAGE_ROWS);
    return page != null && row % Pager.PAGE_ROWS < page.rowCount() ? page : null;
  }

  void want(long firstRow, long lastRow) {
    firstWanted = firstRow / Pager.PAGE_ROWS;
    lastWanted = Math.max(firstRow, lastRow) / Pager.PAGE_ROWS;
    loadNext();
  }

  void close() {
    preparing.cancel();
    paging.cancel();
    pages.values().forEach(Page::close);
    pages.clear();
    if (source != null) {
      tasks.close(source);
      source = null;
    }
  }

  private static Source prepare(Relation relation, Query query, Progress progress) {
    Optional<String> caveat = relation.caveat();
    Relation rows =
        query.isPlainScan()
            ? Relation.of(relation.schema(), relation.splits())
            : Rows.store(relation, query, progress);
    return new Source(rows, Scans.estimate(rows.splits()), caveat, new Pager(rows));
  }

  private void prepared(Source ready) {
    source = ready;
    size = ready.size();
    loadNext();
    if (!ready.size().exact()) {
      preparing.start(
          progress -> Scans.count(ready.rows().splits(), progress), this::counted, this::failed);
    }
    changed.run();
  }

  private void counted(long rows) {
    size = Count.exactly(rows);
    changed.run();
  }

  private void failed(VarveException cause) {
    failure = cause;
    changed.run();
  }

  /** The pages in view first, then the one after them. */
  private void loadNext() {
    Source from = source;
    if (from == null
        || (paging.isRunning() && loading >= firstWanted && loading <= lastWanted + 1)) {
      return;
    }
    long lastPage =
        Math.min(
            lastWanted + 1,
            from.size().exact() ? (from.size().value() - 1) / Pager.PAGE_ROWS : Long.MAX_VALUE);
    LongStream.rangeClosed(firstWanted, lastPage)
        .filter(index -> !pages.containsKey(index) && !failedPages.containsKey(index))
        .findFirst()
        .ifPresent(
            index -> {
              loading = index;
              paging.start(
                  progress -> from.pager().page(index, progress),
                  page -> arrived(() -> keep(index, page)),
                  cause -> arrived(() -> failedPages.put(index, cause)));
            });
  }

  private void arrived(Runnable record) {
    record.run();
    loadNext();
    changed.run();
  }

  private void keep(long index, Page page) {
    pages.put(index, page);
    long bytes = pages.values().stream().mapToLong(Page::bytes).sum();
    for (Iterator<Map.Entry<Long, Page>> oldest = pages.entrySet().iterator();
        bytes > CACHE_BYTES && oldest.hasNext(); ) {
      Map.Entry<Long, Page> entry = oldest.next();
      if (entry.getKey() < firstWanted || entry.getKey() > lastWanted + 1) {
        bytes -= entry.getValue().bytes();
        entry.getValue().close();
        oldest.remove();
      }
    }
  }
}
