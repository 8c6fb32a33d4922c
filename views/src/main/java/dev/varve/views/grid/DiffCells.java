package dev.varve.views.grid;

import static java.util.stream.Collectors.toSet;

import dev.varve.model.ops.diff.DiffTable;
import dev.varve.model.ops.diff.RowChange;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a grid that shows a row diff makes of its inner columns: the old values, and which differ.
 */
public record DiffCells(GridViewModel grid) {
  /** The kind of a cell's row, and if the cell changed, its value before. */
  public record Change(RowChange.Kind kind, GridViewModel.@Nullable Cell before) {}

  /** Empty unless the grid shows a row diff. */
  public Optional<Change> changeOf(GridViewModel.Cell cell) {
    if (!(grid.relation().orElse(null) instanceof DiffTable diff)) {
      return Optional.empty();
    }
    String kind = String.valueOf(grid.valueBeside(cell, DiffTable.CHANGE_ID));
    GridViewModel.Cell before =
        Optional.ofNullable(diff.companions().get(cell.column().id()))
            .filter(ids -> Boolean.TRUE.equals(grid.valueBeside(cell, ids.changed())))
            .map(
                ids ->
                    new GridViewModel.Cell(
                        cell.row(), cell.column(), grid.valueBeside(cell, ids.before())))
            .orElse(null);
    return Optional.of(new Change(RowChange.Kind.valueOf(kind.toUpperCase(Locale.ROOT)), before));
  }

  Set<Integer> innerColumnIds() {
    return companions().values().stream()
        .flatMap(ids -> Stream.of(ids.before(), ids.changed()))
        .collect(toSet());
  }

  /** The columns shown, in the schema's order, each after that of its old values. */
  List<Field> columnsToExport() {
    return grid.allColumns().stream()
        .filter(column -> !grid.layout().isHidden(column))
        .flatMap(
            column ->
                Stream.concat(
                    Stream.ofNullable(companions().get(column.id()))
                        .flatMap(ids -> grid.schema().find(ids.before()).stream()),
                    Stream.of(column)))
        .toList();
  }

  private Map<Integer, DiffTable.Companions> companions() {
    return grid.relation().orElse(null) instanceof DiffTable diff ? diff.companions() : Map.of();
  }
}
