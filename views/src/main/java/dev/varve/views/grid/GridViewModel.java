package dev.varve.views.grid;

import static java.util.stream.Collectors.joining;

import dev.varve.model.VarveException;
import dev.varve.model.arrow.Page;
import dev.varve.model.rows.Pager;
import dev.varve.model.rows.Query;
import dev.varve.model.table.Count;
import dev.varve.model.table.Field;
import dev.varve.model.table.Relation;
import dev.varve.views.common.Context;
import dev.varve.views.common.Signal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A window onto any number of rows: what is in view, what is selected, and what is loading. */
public final class GridViewModel {
  /** A cell whose page has arrived. */
  public record Cell(Field column, @Nullable Object value) {}

  private final Context context;
  private final Signal changed = new Signal();
  private final ColumnLayout layout = new ColumnLayout(this::layOut);
  private final GridQuery query;
  private @Nullable Relation relation;
  private @Nullable RowFeed feed;
  private Function<Field, String> columnNotes = column -> "";
  private int[] shownIndexes = {};
  private List<Field> shownColumns = List.of();
  private @Nullable Selection selection;
  private long wantedTop;
  private int rowsInView = 1;

  public GridViewModel(Context context) {
    this.context = context;
    this.query = new GridQuery(context.newJob(), this::requery, changed::fire);
  }

  /** Swaps columns and rows in one step. Scroll position, widths, filter and sort stay. */
  public void show(Relation shown) {
    relation = shown;
    query.setSchema(shown.schema());
    reload();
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

  public List<Field> allColumns() {
    return relation == null ? List.of() : relation.schema().columns();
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
    return Stream.of(query.caveat(), Optional.ofNullable(feed).flatMap(RowFeed::caveat))
        .flatMap(Optional::stream)
        .collect(joining("\n"));
  }

  public Optional<VarveException> failure() {
    return Optional.ofNullable(feed).flatMap(RowFeed::failure);
  }

  /** How many rows a running filter or sort has read. */
  public OptionalLong progress() {
    return feed != null && feed.preparing().isRunning() && !currentQuery().isPlainScan()
        ? OptionalLong.of(feed.preparing().rowsRead())
        : OptionalLong.empty();
  }

  /** Gives up a filter or sort that takes too long. */
  public void cancel() {
    query.clear();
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

  public void scrollTo(long row) {
    wantedTop = size().isEmpty() ? wantedTop : Math.max(0, Math.min(row, lastTopRow()));
    feedChanged();
  }

  /** Empty while its page is on the way. */
  public Optional<Cell> cell(long row, int column) {
    Page page = feed == null ? null : feed.pageOf(row);
    return page == null
        ? Optional.empty()
        : Optional.of(
            new Cell(
                shownColumns.get(column),
                page.value((int) (row % Pager.PAGE_ROWS), shownIndexes[column])));
  }

  public Optional<Selection> selection() {
    return Optional.ofNullable(selection)
        .filter(cells -> cells.lastColumn() < shownColumns.size() && cells.firstRow() < rowCount());
  }

  public Optional<Cell> focusedCell() {
    return selection().flatMap(cells -> cell(cells.row(), cells.column()));
  }

  /** Selects the cell, or with {@code extend} all up to it, and brings its row into view. */
  public void select(long row, int column, boolean extend) {
    if (rowCount() == 0 || shownColumns.isEmpty()) {
      return;
    }
    long toRow = Math.max(0, Math.min(row, rowCount() - 1));
    int toColumn = Math.max(0, Math.min(column, shownColumns.size() - 1));
    selection =
        selection()
            .filter(cells -> extend)
            .map(cells -> cells.extendedTo(toRow, toColumn))
            .orElse(Selection.of(toRow, toColumn));
    scrollTo(Math.max(Math.min(topRow(), toRow), toRow - rowsInView + 1));
  }

  public void selectAll() {
    selection =
        rowCount() == 0 || shownColumns.isEmpty()
            ? null
            : new Selection(rowCount() - 1, shownColumns.size() - 1, 0, 0);
    changed.fire();
  }

  public void close() {
    if (feed != null) {
      feed.close();
    }
  }

  /** The rows as they are shown, for as long as they are. */
  Optional<Relation> result() {
    return Optional.ofNullable(feed).flatMap(RowFeed::rows);
  }

  Optional<Relation> relation() {
    return Optional.ofNullable(relation);
  }

  Query currentQuery() {
    return query.toQuery(context.zone());
  }

  private void requery() {
    wantedTop = 0;
    selection = null;
    reload();
  }

  private void reload() {
    close();
    feed =
        relation == null
            ? null
            : new RowFeed(relation, currentQuery(), context.tasks(), this::feedChanged);
    requestPages();
    layOut();
  }

  private void layOut() {
    List<Field> all = allColumns();
    List<Integer> before = shownColumns.stream().map(Field::id).toList();
    shownIndexes =
        IntStream.range(0, all.size()).filter(i -> !layout.isHidden(all.get(i))).toArray();
    shownColumns = Arrays.stream(shownIndexes).mapToObj(all::get).toList();
    if (!shownColumns.stream().map(Field::id).toList().equals(before)) {
      selection = null;
    }
    changed.fire();
  }

  private void feedChanged() {
    requestPages();
    changed.fire();
  }

  private void requestPages() {
    if (feed != null) {
      feed.want(topRow(), topRow() + rowsInView);
    }
  }
}
