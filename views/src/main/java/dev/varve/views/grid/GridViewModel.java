package dev.varve.views.grid;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.Version;
import dev.varve.model.query.rows.Query;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Signal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A window onto any number of rows: what is in view, what is selected, and what is loading. */
public final class GridViewModel {
  /** A cell whose page has arrived. */
  public record Cell(long row, Field column, @Nullable Object value) {}

  /** Rows, and a key that is equal whenever they are the same. */
  public record State(Object key, Relation rows) {}

  private static final int COLUMNS_IN_VIEW_AT_FIRST = 16;

  private final FeedCache cache;
  private @Nullable Object key;
  private @Nullable Object feedKey;
  private int firstInView;
  private int lastInView = COLUMNS_IN_VIEW_AT_FIRST;
  private final Context context;
  private final Signal changed = new Signal();
  private final ColumnLayout layout = new ColumnLayout(this::layOut);
  private final GridQuery query;
  private final Job preparing;
  private @Nullable Relation relation;
  private final LeftOutColumns leftOut = new LeftOutColumns();
  private @Nullable RowFeed feed;
  private Function<Field, String> columnNotes = column -> "";
  private final Map<Integer, Integer> indexById = new HashMap<>();
  private List<Field> shownColumns = List.of();
  private final GridCursor cursor = new GridCursor(this);
  private long wantedTop;
  private int rowsInView = 1;

  public GridViewModel(Context context) {
    this.context = context;
    this.preparing = context.newJob();
    this.cache = new FeedCache(context.tasks());
    this.query = new GridQuery(context.newJob(), this::requery, changed::fire);
  }

  /** Swaps columns and rows in one step. Scroll position, widths, filter and sort stay. */
  public void show(Relation shown) {
    show(shown, null);
  }

  /**
   * The same for a state that the user may come back to, with those that she is likely to want
   * next.
   */
  public void show(State shown, List<State> next) {
    show(shown.rows(), shown.key());
    cache.expect(currentQuery().isPlainScan() ? next : List.of());
    loadAhead();
  }

  private void show(Relation shown, @Nullable Object shownKey) {
    relation = shown;
    key = shownKey;
    leftOut.clear();
    query.setSchema(shown.schema());
    reload();
  }

  /**
   * The same for rows that have nothing to do with those before: no filter, no sort, at the top.
   */
  public void showAfresh(Relation shown) {
    relation = shown;
    leftOut.clear();
    query.setSchema(shown.schema());
    query.clear();
  }

  /** Words for the header of each column, such as "dropped later". */
  public void annotate(Function<Field, String> notes) {
    columnNotes = notes;
    changed.fire();
  }

  /** A time in the filter means another instant in another zone. */
  public void zoneChanged() {
    if (currentQuery().filter() != null) {
      reload();
    }
    changed.fire();
  }

  public Signal changed() {
    return changed;
  }

  public Context context() {
    return context;
  }

  public GridQuery query() {
    return query;
  }

  public ColumnLayout layout() {
    return layout;
  }

  public Schema schema() {
    return relation == null ? new Schema(List.of(), Set.of()) : relation.schema();
  }

  /** The columns that can be shown. */
  public List<Field> allColumns() {
    Set<Integer> inner = diff().innerColumnIds();
    return schema().columns().stream().filter(column -> !inner.contains(column.id())).toList();
  }

  public List<Field> columns() {
    return shownColumns;
  }

  public String noteOn(Field column) {
    return columnNotes.apply(column);
  }

  /** Empty until it is known at least roughly. */
  public Optional<Count> size() {
    return Optional.ofNullable(feed).map(RowFeed::size);
  }

  public long rowCount() {
    return size().map(Count::value).orElse(0L);
  }

  public boolean isFiltered() {
    return currentQuery().filter() != null;
  }

  /** Why the rows are not all that the user may expect; empty text if they are. */
  public String caveat() {
    return Stream.concat(
            leftOut.notes(),
            Stream.of(query.caveat(), Optional.ofNullable(feed).flatMap(RowFeed::caveat))
                .flatMap(Optional::stream))
        .collect(joining("\n"));
  }

  public Optional<VarveException> failure() {
    return Optional.ofNullable(feed).flatMap(RowFeed::failure);
  }

  /** The work before the rows are known: planning, filtering, sorting or counting. */
  public Job preparing() {
    return preparing;
  }

  /** Gives up a filter or sort that takes too long, or else the exact count. */
  public void cancel() {
    if (currentQuery().isPlainScan() && size().isPresent()) {
      preparing.cancel();
    } else {
      query.clear();
    }
  }

  /** The wanted position outlives a visit to a snapshot that is too short for it. */
  public long topRow() {
    return size().isEmpty() ? wantedTop : Math.min(wantedTop, lastTopRow());
  }

  public long lastTopRow() {
    return Math.max(0, rowCount() - rowsInView);
  }

  public int rowsInView() {
    return rowsInView;
  }

  public void setRowsInView(int rows) {
    rowsInView = Math.max(1, rows);
    requestPages();
  }

  /** By their places among the columns shown. */
  public void setColumnsInView(int first, int last) {
    if (first != firstInView || last != lastInView) {
      firstInView = first;
      lastInView = last;
      requestPages();
    }
  }

  /** Whether all rows in view have arrived. */
  public boolean isFilled() {
    return feed != null && feed.isFilled();
  }

  public void scrollTo(long row) {
    wantedTop = size().isEmpty() ? wantedTop : Math.max(0, Math.min(row, lastTopRow()));
    feedChanged();
  }

  /** Empty while its page is on the way. */
  public Optional<Cell> cell(long row, int column) {
    int index = requireNonNull(indexById.get(shownColumns.get(column).id()));
    return feed != null && feed.has(row, index)
        ? Optional.of(new Cell(row, shownColumns.get(column), feed.value(row, index)))
        : Optional.empty();
  }

  /** False for a column of a wide table that is far out of view. */
  public boolean hasBeside(Cell cell, int fieldId) {
    return requireNonNull(feed).has(cell.row(), requireNonNull(indexById.get(fieldId)));
  }

  /** Another column's value in the row of a cell that has arrived, hidden or not. */
  public @Nullable Object valueBeside(Cell cell, int fieldId) {
    return requireNonNull(feed).value(cell.row(), requireNonNull(indexById.get(fieldId)));
  }

  public DiffCells diff() {
    return new DiffCells(this);
  }

  public GridCursor cursor() {
    return cursor;
  }

  public void close() {
    Optional.ofNullable(feed).ifPresent(RowFeed::close);
    feedKey = null;
    cache.close();
  }

  /** The rows as they are shown, for as long as they are. */
  Optional<Relation> result() {
    return Optional.ofNullable(feed).flatMap(RowFeed::rows);
  }

  public Optional<Relation> relation() {
    return Optional.ofNullable(relation);
  }

  public Query currentQuery() {
    return query.toQuery(context.zone());
  }

  private void requery() {
    wantedTop = 0;
    cursor.clear();
    reload();
  }

  private void reload() {
    if (feed != null && feedKey != null && feed.isSound()) {
      cache.keep(feedKey, feed);
    } else if (feed != null) {
      feed.close();
    }
    Query asked = currentQuery();
    Relation rows = relation;
    feedKey = asked.isPlainScan() ? key : null;
    feed =
        rows == null
            ? null
            : Optional.ofNullable(feedKey)
                .flatMap(cache::take)
                .orElseGet(() -> cache.create(rows, asked));
    Optional.ofNullable(feed).ifPresent(shown -> shown.resume(preparing, this::feedChanged));
    layOut();
  }

  private void layOut() {
    List<Integer> before = shownColumns.stream().map(Field::id).toList();
    indexById.clear();
    schema().columns().forEach(column -> indexById.put(column.id(), indexById.size()));
    shownColumns = allColumns().stream().filter(column -> !layout.isHidden(column)).toList();
    if (!shownColumns.stream().map(Field::id).toList().equals(before)) {
      cursor.clear();
    }
    requestPages();
    changed.fire();
  }

  private void feedChanged() {
    Optional<Version> readable = failure().flatMap(cause -> leftOut.leaveOut(relation, cause));
    if (readable.isPresent()) {
      relation = readable.get();
      key = null;
      query.setSchema(schema());
      reload();
      return;
    }
    requestPages();
    changed.fire();
    loadAhead();
  }

  private void loadAhead() {
    if (isFilled()) {
      cache.loadAhead(this::aim);
    }
  }

  private void requestPages() {
    if (feed != null && relation != null) {
      aim(feed, relation);
    }
  }

  /** The first columns and the key are always wanted, since a row's history goes by them. */
  private void aim(RowFeed target, Relation rows) {
    Count size = target.size();
    long top =
        size == null ? wantedTop : Math.min(wantedTop, Math.max(0, size.value() - rowsInView));
    List<Field> columns = rows.schema().columns();
    Set<Integer> ids =
        Stream.concat(
                rows.schema().keyIds().stream(),
                shownColumns.stream()
                    .skip(firstInView)
                    .limit(lastInView - firstInView + 1L)
                    .map(Field::id))
            .collect(toSet());
    target.want(
        top,
        top + rowsInView,
        IntStream.range(0, columns.size())
            .filter(i -> i == 0 || ids.contains(columns.get(i).id())));
  }
}
