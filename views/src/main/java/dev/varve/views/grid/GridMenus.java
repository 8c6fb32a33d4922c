package dev.varve.views.grid;

import dev.varve.model.rows.CellCondition;
import dev.varve.model.rows.SortKey;
import dev.varve.model.table.Field;
import dev.varve.model.values.ValueText;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;

/** The menus of a cell and of a header. */
final class GridMenus {
  private static final int VALUE_LENGTH = 40;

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
              label(condition, cell),
              () -> model.query().narrow(condition, cell.column(), cell.value())));
    }
    items.add(new SeparatorMenuItem());
    items.add(Views.menuItem(Texts.of("grid.copy"), () -> actions.copy(false)));
    items.add(Views.menuItem(Texts.of("grid.copyWithHeader"), () -> actions.copy(true)));
    items.add(Views.menuItem(Texts.of("grid.inspect"), inspect));
    show(items, owner, event);
  }

  void forHeader(Field column, Node owner, ContextMenuEvent event) {
    show(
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
                () -> model.layout().setHidden(column, true))),
        owner,
        event);
  }

  private void show(List<MenuItem> items, Node owner, ContextMenuEvent event) {
    menu.hide();
    menu.getItems().setAll(items);
    // Owned by the window, so that a click on the grid closes it.
    menu.show(owner.getScene().getWindow(), event.getScreenX(), event.getScreenY());
    event.consume();
  }

  private String label(CellCondition condition, GridViewModel.Cell cell) {
    String name = cell.column().name();
    String value =
        cell.value() == null
            ? ""
            : ValueText.cell(cell.column().type(), cell.value(), model.context().zone());
    String shown =
        value.isEmpty()
            ? "''"
            : value.length() > VALUE_LENGTH ? value.substring(0, VALUE_LENGTH) + "…" : value;
    return switch (condition) {
      case EQUAL -> Texts.of("grid.equal", name, shown);
      case NOT_EQUAL -> Texts.of("grid.notEqual", name, shown);
      case AT_LEAST -> Texts.of("grid.atLeast", name, shown);
      case AT_MOST -> Texts.of("grid.atMost", name, shown);
      case NULL -> Texts.of("grid.isNull", name);
      case NOT_NULL -> Texts.of("grid.isNotNull", name);
    };
  }
}
