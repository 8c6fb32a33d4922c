package dev.varve.views.grid;

/** A rectangle of cells, held as its corners whatever its size. Columns count the shown ones. */
public record Selection(long anchorRow, int anchorColumn, long row, int column) {
  public static Selection of(long row, int column) {
    return new Selection(row, column, row, column);
  }

  public Selection extendedTo(long otherRow, int otherColumn) {
    return new Selection(anchorRow, anchorColumn, otherRow, otherColumn);
  }

  public long firstRow() {
    return Math.min(anchorRow, row);
  }

  public long rowCount() {
    return Math.abs(anchorRow - row) + 1;
  }

  public int firstColumn() {
    return Math.min(anchorColumn, column);
  }

  public int lastColumn() {
    return Math.max(anchorColumn, column);
  }

  public boolean contains(long otherRow, int otherColumn) {
    return otherRow >= firstRow()
        && otherRow < firstRow() + rowCount()
        && otherColumn >= firstColumn()
        && otherColumn <= lastColumn();
  }
}
