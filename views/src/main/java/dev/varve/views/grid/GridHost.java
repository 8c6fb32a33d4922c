package dev.varve.views.grid;

import dev.varve.model.types.Field;
import dev.varve.views.common.Action;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What a grid's cells and headers lead to, which depends on what the rows are. */
interface GridHost {
  /** For Enter and a double click on the current cell. */
  void openCell();

  void copy(boolean withHeader);

  List<Action> forCell(GridViewModel.Cell cell);

  List<Action> forHeader(Field column);

  Optional<Consumer<Field>> profiler();
}
