package dev.varve.views.grid;

import dev.varve.model.types.Field;
import dev.varve.views.common.Action;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What the cells and headers of groups lead to. */
record GroupMenus(GroupsViewModel groups, GridClipboard clipboard) implements GridHost {
  @Override
  public void openCell() {
    groups.drill();
  }

  @Override
  public void copy(boolean withHeader) {
    clipboard.copy(withHeader);
  }

  @Override
  public List<Action> forCell(GridViewModel.Cell cell) {
    return List.of(
        Action.of(Texts.of("groups.drill"), groups::drill),
        Action.of(Texts.of("grid.copy"), () -> copy(false)),
        Action.of(Texts.of("grid.copyWithHeader"), () -> copy(true)));
  }

  @Override
  public List<Action> forHeader(Field column) {
    return GridMenus.sorts(groups.grid(), column);
  }

  @Override
  public Optional<Consumer<Field>> profiler() {
    return Optional.empty();
  }
}
