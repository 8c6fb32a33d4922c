package dev.varve.views.shell;

import dev.varve.views.common.Preferences;
import dev.varve.views.common.Texts;
import dev.varve.views.common.Views;
import dev.varve.views.table.Banner;
import dev.varve.views.table.OpenTable;
import dev.varve.views.table.TablePage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.InvalidationListener;
import javafx.beans.property.BooleanProperty;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;

/** The menu bar, which also holds the window's shortcuts. */
final class MainMenu extends MenuBar {
  private final ShellViewModel model;
  private final Menu recent = new Menu(Texts.of("menu.recent"));
  private final Map<MenuItem, Predicate<OpenTable>> needTable = new HashMap<>();
  private boolean blocked;

  /**
   * @param page runs an action on the page of the table in view
   */
  MainMenu(ShellViewModel model, Consumer<Consumer<TablePage>> page) {
    this.model = model;
    setUseSystemMenuBar(true);
    setMinWidth(USE_PREF_SIZE);
    getMenus()
        .addAll(
            file(),
            view(),
            go(page),
            table(),
            menu("help", item("menu.keys", "F1", model::showHelp)));
    model
        .context()
        .preferences()
        .recent()
        .addListener((InvalidationListener) changed -> showRecent());
    showRecent();
  }

  /**
   * @param dialogIsOpen then no shortcut reaches the window behind it
   */
  void refresh(boolean dialogIsOpen) {
    blocked = dialogIsOpen;
    OpenTable table = model.current().get();
    needTable.forEach((item, enabled) -> item.setDisable(table == null || !enabled.test(table)));
  }

  private Menu file() {
    return menu(
        "file",
        item("welcome.open", "Shortcut+O", model::chooseFolder),
        item("shell.openAddress", "Shortcut+L", model::askForAddress),
        recent,
        item("welcome.samples", "", model::openSamples),
        item("shell.connect", "Shortcut+K", model::connect),
        new SeparatorMenuItem(),
        onTable("menu.close", "Shortcut+W", model::close),
        item("menu.quit", "Shortcut+Q", () -> getScene().getWindow().hide()));
  }

  private Menu view() {
    Menu menu = menu("view");
    int number = 1;
    for (OpenTable.Tab tab : OpenTable.Tab.values()) {
      menu.getItems()
          .add(
              onTable(
                  "table." + tab.name().toLowerCase(Locale.ROOT),
                  "Shortcut+" + number++,
                  table -> table.tab().set(tab)));
    }
    Preferences preferences = model.context().preferences();
    menu.getItems()
        .addAll(
            new SeparatorMenuItem(),
            item("menu.journal", "Shortcut+J", model::showJournal),
            onTable("menu.refresh", "F5", OpenTable::poll),
            new SeparatorMenuItem(),
            toggle("menu.dark", preferences.dark()),
            toggle("menu.localTime", preferences.localTime()));
    return menu;
  }

  private Menu go(Consumer<Consumer<TablePage>> page) {
    return menu(
        "go",
        onTable("menu.earlier", "Shortcut+Open Bracket", table -> table.timeline().step(-1)),
        onTable("menu.later", "Shortcut+Close Bracket", table -> table.timeline().step(1)),
        onTable(
            "table.backToLatest",
            "Shortcut+0",
            table -> table.timeline().goToLatest(table.viewed().branch())),
        onTable("table.findWhen", "Shortcut+Shift+F", table -> page.accept(TablePage::findWhen)),
        new SeparatorMenuItem(),
        onTable("menu.timeline", "Shortcut+T", table -> page.accept(TablePage::focusTimeline)),
        onTable(
            "menu.filter",
            "Shortcut+F",
            table -> page.accept(shown -> shown.focus(".grid-filter"))),
        onTable(
            "menu.grid",
            "Shortcut+G",
            table -> page.accept(shown -> shown.focus(".grid-viewport"))),
        new SeparatorMenuItem(),
        onTable("menu.nextTable", "Shortcut+Page Down", table -> model.cycle(1)),
        onTable("menu.previousTable", "Shortcut+Page Up", table -> model.cycle(-1)));
  }

  private Menu table() {
    return menu(
        "table",
        onTable(
            "table.rollBack",
            "Shortcut+R",
            table -> table.rollbackTarget().isPresent(),
            OpenTable::previewRollback),
        onTable(
            "table.revert",
            "Shortcut+Shift+R",
            table -> table.actions().revertible().isPresent(),
            table -> table.actions().previewRevert()),
        onTable(
            "menu.undo",
            "",
            table ->
                table.banner().filter(banner -> banner.offer() == Banner.Offer.UNDO).isPresent(),
            OpenTable::takeOffer),
        new SeparatorMenuItem(),
        onTable("menu.copyAddress", "", table -> model.context().host().copy(table.address())));
  }

  private void showRecent() {
    recent
        .getItems()
        .setAll(
            model.context().preferences().recent().stream()
                .map(address -> Views.menuItem(address, () -> model.open(List.of(address))))
                .toList());
    recent.setDisable(recent.getItems().isEmpty());
  }

  private static Menu menu(String name, MenuItem... items) {
    return new Menu(Texts.of("menu." + name), null, items);
  }

  private MenuItem item(String text, String keys, Runnable action) {
    MenuItem item =
        Views.menuItem(
            Texts.of(text),
            () -> {
              if (!blocked) {
                action.run();
              }
            });
    item.setAccelerator(keys.isEmpty() ? null : KeyCombination.valueOf(keys));
    return item;
  }

  private MenuItem onTable(String text, String keys, Consumer<OpenTable> action) {
    return onTable(text, keys, table -> true, action);
  }

  private MenuItem onTable(
      String text, String keys, Predicate<OpenTable> enabled, Consumer<OpenTable> action) {
    MenuItem item =
        item(text, keys, () -> Optional.ofNullable(model.current().get()).ifPresent(action));
    needTable.put(item, enabled);
    return item;
  }

  private static MenuItem toggle(String text, BooleanProperty setting) {
    CheckMenuItem item = new CheckMenuItem(Texts.of(text));
    item.selectedProperty().bindBidirectional(setting);
    return item;
  }
}
