package dev.varve.model.api.scan;

import dev.varve.model.VarveException;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One column cannot be read, and the others can. */
public final class UnreadableColumnException extends VarveException {
  private static final long serialVersionUID = 1L;
  private final int columnId;

  /**
   * @param why follows a colon
   */
  public UnreadableColumnException(Field column, String why, @Nullable Throwable cause) {
    super(
        "The column "
            + column.name()
            + " ("
            + column.type().name()
            + ") cannot be read: "
            + why
            + ".",
        "The other columns can: name them in a SELECT, or with --columns of varve rows.",
        cause);
    this.columnId = column.id();
  }

  public int columnId() {
    return columnId;
  }

  /** Opens rows with a reader that does not say which column it fails on, and finds that out. */
  public static RowCursor blaming(List<Field> columns, Function<List<Field>, RowCursor> open) {
    try {
      return open.apply(columns).startedWith(1);
    } catch (VarveException e) {
      if (e.getClass() == VarveException.class && failure(List.of(), open).isEmpty()) {
        for (Field column : columns) {
          Optional<VarveException> alone = failure(List.of(column), open);
          if (alone.isPresent()) {
            throw new UnreadableColumnException(
                column, alone.get().problem().replaceFirst("^Cannot read", "in"), e);
          }
        }
      }
      throw e;
    }
  }

  private static Optional<VarveException> failure(
      List<Field> columns, Function<List<Field>, RowCursor> open) {
    try {
      open.apply(columns).startedWith(1).close();
      return Optional.empty();
    } catch (VarveException e) {
      return Optional.of(e);
    }
  }
}
