package dev.varve.views.grid;

import dev.varve.model.types.Field;
import dev.varve.views.common.MenuAction;
import java.util.List;

/** The entries that another feature adds to the grid's menus. */
public interface ExtraMenus {
  List<MenuAction> forCell(GridViewModel.Cell cell);

  List<MenuAction> forHeader(Field column);
}
