package dev.varve.views.grid;

import dev.varve.model.table.Field;
import java.util.List;

/** An entry that another feature adds to the grid's menus: an action, or a submenu of them. */
public record MenuAction(String label, Runnable action, List<MenuAction> children) {
  public static MenuAction of(String label, Runnable action) {
    return new MenuAction(label, action, List.of());
  }

  public static MenuAction submenu(String label, List<MenuAction> children) {
    return new MenuAction(label, () -> {}, children);
  }

  /** Where the entries come from. */
  public interface Source {
    List<MenuAction> forCell(GridViewModel.Cell cell);

    List<MenuAction> forHeader(Field column);
  }
}
