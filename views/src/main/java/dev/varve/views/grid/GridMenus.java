package dev.varve.views.grid;

import dev.varve.model.query.rows.CellCondition;
import dev.varve.model.query.rows.SortKey;
import dev.varve.model.types.Field;
import dev.varve.views.common.ActionMenus;
import dev.varve.views.common.MenuAction;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;

/** The menus of a cell and of a header. */
final class GridMenus {

  private final GridViewModel model;
  private final GridActions actions;
  private final Runnable inspect;
  private final ContextMenu menu = new ContextMenu();

  GridMenus(GridViewModel model, GridActions actions, Runnable inspect) {
    this.model = model;
    this.actions = actions;
    this.inspect = inspect;
  }

  void forCell(GridViewModel.Cell cell, Node owner, ContextMenuEvent event) {
    List<MenuItem> items = new ArrayList<>();
    for (CellCondition condition : CellCondition.offeredFor(cell.value())) {
      items.add(
          Views.menuItem(
              Texts.of("grid.only", ConditionTexts.of(condition, cell, model.context().zone())),
              () -> model.query().narrow(condition, cell.column(), cell.value())));
    }
    actions.extras().ifPresent(source -> addAll(items, source.forCell(cell)));
    items.add(new SeparatorMenuItem());
    items.add(Views.menuItem(Texts.of("grid.copy"), () -> actions.copy(false)));
    items.add(Views.menuItem(Texts.of("grid.copyWithHeader"), () -> actions.copy(true)));
    items.add(Views.menuItem(Texts.of("grid.inspect"), inspect));
    items.add(
        new Menu(
            Texts.of("grid.thisColumn"), null, itemsOf(cell.column()).toArray(MenuItem[]::new)));
    show(items, owner, event);
  }

  void forHeader(Field column, Node owner, ContextMenuEvent event) {
    show(itemsOf(column), owner, event);
  }

  private List<MenuItem> itemsOf(Field column) {
    List<MenuItem> items =
        new ArrayList<>(
            List.of(
                Views.menuItem(
                    Texts.of("grid.ascending"),
                    () -> model.query().sortBy(List.of(new SortKey(column.id(), false)))),
                Views.menuItem(
                    Texts.of("grid.descending"),
                    () -> model.query().sortBy(List.of(new SortKey(column.id(), true)))),
                Views.menuItem(Texts.of("grid.unsorted"), () -> model.query().sortBy(List.of())),
                new SeparatorMenuItem(),
                Views.menuItem(
                    Texts.of("grid.hide", column.name()),
                    () -> model.layout().setHidden(column, true))));
    actions.extras().ifPresent(source -> addAll(items, source.forHeader(column)));
    return items;
  }

  private void show(List<MenuItem> items, Node owner, ContextMenuEvent event) {
    menu.hide();
    menu.getItems().setAll(items);
    // Owned by the window, so that a click on the grid closes it.
    menu.show(owner.getScene().getWindow(), event.getScreenX(), event.getScreenY());
    event.consume();
  }

  private static void addAll(List<MenuItem> items, List<MenuAction> extras) {
    if (!extras.isEmpty()) {
      items.add(new SeparatorMenuItem());
      items.addAll(ActionMenus.items(extras));
    }
  }
}
