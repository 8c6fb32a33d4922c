package dev.varve.views.grid;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.ops.diff.DiffTable;
import dev.varve.model.query.arrow.Page;
import dev.varve.model.query.rows.HeldRows;
import dev.varve.model.query.rows.Pager;
import dev.varve.model.query.rows.Query;
import dev.varve.model.query.rows.Rows;
import dev.varve.model.query.scan.Scanner;
import dev.varve.model.types.Field;
import dev.varve.views.common.Job;
import dev.varve.views.common.Tasks;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one query over one relation. It is never pointed at another, so its rows cannot
 * appear under other columns. For the window's thread only, which alone reads and frees pages.
 */
final class RowFeed {
  private static final long CACHE_BYTES = 64L << 20;

  /** A wide table is read in blocks of so many columns, and only those in view. */
  private static final int BLOCK_COLUMNS = 24;

  private record PageKey(long page, int block) {}

  private record Source(Relation rows, Count size, Optional<String> caveat, Pager pager)
      implements AutoCloseable {
    @Override
    public void close() {
      pager.close();
      if (rows instanceof HeldRows held) {
        held.close();
      }
    }
  }

  private final Relation relation;
  private final Query query;
  private final List<Field> columns;
  private final int blockColumns;
  private final Tasks tasks;
  private final Job paging;
  private final Object planning;
  private final Map<PageKey, Page> pages = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<PageKey, VarveException> failedPages = new HashMap<>();
  private Runnable changed = () -> {};
  private Job preparing;
  private @Nullable Source source;
  private @Nullable Count size;
  private @Nullable VarveException failure;
  private List<PageKey> inView = List.of();
  private List<PageKey> wanted = List.of();
  private @Nullable PageKey loading;
  private boolean mayCount;

  /**
   * It does nothing until it is resumed.
   *
   * @param planning held while it lists files. That cannot be cancelled, so without one lock for
   *     all of a grid's feeds a drag would leave a plan running for every stop that it passed.
   */
  RowFeed(Relation relation, Query query, Tasks tasks, Object planning) {
    this.planning = planning;
    this.relation = relation;
    this.query = query;
    this.columns = relation.schema().columns();
    // A diff's cell needs others of its row.
    this.blockColumns =
        relation instanceof DiffTable || columns.size() <= 2 * BLOCK_COLUMNS
            ? Math.max(1, columns.size())
            : BLOCK_COLUMNS;
    this.tasks = tasks;
    this.paging = new Job(tasks);
    this.preparing = new Job(tasks);
  }

  /**
   * @param job for the work before the rows are known, and for counting them
   */
  void resume(Job job, Runnable onChange) {
    preparing.cancel();
    preparing = job;
    changed = onChange;
    mayCount = true;
    if (source == null) {
      job.start(this::prepare, this::prepared, this::failed);
    } else {
      countOnceFilled();
    }
  }

  /** Stops all work, and keeps only the pages in view. */
  void pause() {
    preparing.cancel();
    paging.cancel();
    preparing = new Job(tasks);
    changed = () -> {};
    mayCount = false;
    evict(0);
    Optional.ofNullable(source).map(Source::pager).ifPresent(tasks::close);
  }

  /** Whether it could be shown again later. */
  boolean isSound() {
    return query.isPlainScan() && failure == null && failedPages.isEmpty();
  }

  /** Whether the pages in view have all arrived. */
  boolean isFilled() {
    return source != null
        && inView.stream().allMatch(key -> pages.containsKey(key) || key.page() > lastPage());
  }

  /** Null until it is known at least roughly. */
  @Nullable Count size() {
    return size;
  }

  /** A measure of the memory that its plan takes. */
  int splitsHeld() {
    return source == null ? 0 : source.rows().splits().size();
  }

  /** The result as it is shown, once it is ready. */
  Optional<Relation> rows() {
    return Optional.ofNullable(source).map(Source::rows);
  }

  /** What keeps the rows in view from being shown. */
  Optional<VarveException> failure() {
    return Optional.ofNullable(failure)
        .or(() -> inView.stream().map(failedPages::get).filter(Objects::nonNull).findFirst());
  }

  Optional<String> caveat() {
    return Optional.ofNullable(source).flatMap(Source::caveat);
  }

  /**
   * @param column its index in the schema
   */
  boolean has(long row, int column) {
    Page page = pages.get(keyOf(row, column));
    return page != null && row % Pager.PAGE_ROWS < page.rowCount();
  }

  @Nullable Object value(long row, int column) {
    return requireNonNull(pages.get(keyOf(row, column)))
        .value((int) (row % Pager.PAGE_ROWS), column % blockColumns);
  }

  /** The pages in view are loaded first, and then the one after them. */
  void want(long firstRow, long lastRow, IntStream columnsInView) {
    List<Integer> blocks =
        columnsInView.map(column -> column / blockColumns).distinct().boxed().toList();
    long last = Math.max(firstRow, lastRow) / Pager.PAGE_ROWS;
    wanted =
        LongStream.rangeClosed(firstRow / Pager.PAGE_ROWS, last + 1)
            .boxed()
            .flatMap(page -> blocks.stream().map(block -> new PageKey(page, block)))
            .toList();
    inView = wanted.subList(0, wanted.size() - blocks.size());
    loadNext();
    countOnceFilled();
  }

  void close() {
    preparing.cancel();
    paging.cancel();
    pages.values().forEach(Page::close);
    pages.clear();
    Optional.ofNullable(source).ifPresent(tasks::close);
    source = null;
  }

  private PageKey keyOf(long row, int column) {
    return new PageKey(row / Pager.PAGE_ROWS, column / blockColumns);
  }

  private Source prepare(Progress progress) {
    Optional<String> caveat;
    List<? extends Split> splits;
    synchronized (planning) {
      progress.check();
      caveat = relation.caveat();
      splits = query.isPlainScan() ? relation.parts() : List.of();
    }
    Relation rows =
        query.isPlainScan()
            ? Relation.of(relation.schema(), splits)
            : Rows.hold(relation, query, progress);
    return new Source(rows, Scans.estimate(rows.splits()), caveat, new Pager(rows));
  }

  private void prepared(Source ready) {
    source = ready;
    size = ready.size();
    loadNext();
    countOnceFilled();
    changed.run();
  }

  /** Counting can take both cores, and the rows in view come first. */
  private void countOnceFilled() {
    Source ready = source;
    boolean arrived = isFilled() || !failedPages.isEmpty();
    if (ready != null && mayCount && arrived && !requireNonNull(size).exact()) {
      mayCount = false;
      preparing.start(
          progress -> Scanner.count(ready.rows().splits(), progress), this::counted, this::failed);
    }
  }

  private void counted(long rows) {
    size = Count.exactly(rows);
    changed.run();
  }

  private void failed(VarveException cause) {
    failure = cause;
    changed.run();
  }

  private long lastPage() {
    return size != null && size.exact()
        ? Math.floorDiv(size.value() - 1, Pager.PAGE_ROWS)
        : Long.MAX_VALUE;
  }

  private void loadNext() {
    Source from = source;
    if (from == null || (paging.isRunning() && wanted.contains(loading))) {
      return;
    }
    wanted.stream()
        .filter(
            key ->
                key.page() <= lastPage()
                    && !pages.containsKey(key)
                    && !failedPages.containsKey(key))
        .findFirst()
        .ifPresent(
            key -> {
              loading = key;
              List<Field> block =
                  columns.subList(
                      key.block() * blockColumns,
                      Math.min(columns.size(), (key.block() + 1) * blockColumns));
              paging.start(
                  progress -> from.pager().page(key.page(), block, progress),
                  page -> arrived(() -> pages.put(key, page)),
                  cause -> arrived(() -> failedPages.put(key, cause)));
            });
  }

  private void arrived(Runnable record) {
    record.run();
    evict(CACHE_BYTES);
    loadNext();
    countOnceFilled();
    changed.run();
  }

  private void evict(long mostBytes) {
    long bytes = pages.values().stream().mapToLong(Page::bytes).sum();
    for (Iterator<Map.Entry<PageKey, Page>> oldest = pages.entrySet().iterator();
        bytes > mostBytes && oldest.hasNext(); ) {
      Map.Entry<PageKey, Page> entry = oldest.next();
      if (!wanted.contains(entry.getKey())) {
        bytes -= entry.getValue().bytes();
        entry.getValue().close();
        oldest.remove();
      }
    }
  }
}
