package dev.varve.views.grid;

import dev.varve.model.api.scan.Count;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows and columns that a viewport has room for.
 *
 * @param wantedTop outlives a visit to a snapshot that is too short for it
 * @param firstColumn by its place among the columns shown; likewise {@code lastColumn}
 */
record InView(long wantedTop, int rows, int firstColumn, int lastColumn) {
  /** Until a viewport has been laid out. */
  static final InView GUESS = new InView(0, 1, 0, 16);

  InView from(long top) {
    return new InView(top, rows, firstColumn, lastColumn);
  }

  InView withRows(int count) {
    return new InView(wantedTop, Math.max(1, count), firstColumn, lastColumn);
  }

  InView withColumns(int first, int last) {
    return new InView(wantedTop, rows, first, last);
  }

  long top(@Nullable Count size) {
    return size == null ? wantedTop : Math.min(wantedTop, lastTop(size.value()));
  }

  long lastTop(long rowCount) {
    return Math.max(0, rowCount - rows);
  }

  /**
   * Frozen columns are always wanted. So are the first and the key, since a row's history goes by
   * them.
   */
  void aim(RowFeed feed, Schema schema, List<Field> shown, ColumnLayout layout) {
    Set<Integer> ids = new HashSet<>(schema.keyIds());
    shown.stream().takeWhile(layout::isFrozen).forEach(column -> ids.add(column.id()));
    shown.stream()
        .skip(firstColumn)
        .limit(lastColumn - firstColumn + 1L)
        .forEach(column -> ids.add(column.id()));
    long top = top(feed.size());
    feed.want(
        top,
        top + rows,
        IntStream.range(0, schema.columns().size())
            .filter(i -> i == 0 || ids.contains(schema.columns().get(i).id())));
  }
}
