package dev.varve.views.grid;

import dev.varve.model.types.Field;
import dev.varve.views.common.Action;
import java.util.List;

/** The entries that another feature adds to the grid's menus. */
public interface ExtraMenus {
  List<Action> forCell(GridViewModel.Cell cell);

  List<Action> forHeader(Field column);
}
