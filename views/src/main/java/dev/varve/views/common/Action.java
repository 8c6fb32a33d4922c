package dev.varve.views.common;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a view model offers now: a link, an entry of a menu, or a submenu.
 *
 * @param checked null unless it switches something on and off
 */
public record Action(
    String label, Runnable step, List<Action> children, @Nullable Boolean checked) {
  public static final Action SEPARATOR = of("", () -> {});

  public static Action of(String label, Runnable step) {
    return new Action(label, step, List.of(), null);
  }

  public static Action toggle(String label, boolean checked, Consumer<Boolean> set) {
    return new Action(label, () -> set.accept(!checked), List.of(), checked);
  }

  public static Action submenu(String label, List<Action> children) {
    return new Action(label, () -> {}, children, null);
  }

  /** The groups that have entries, with a separator between them. */
  public static List<Action> grouped(List<List<Action>> groups) {
    return groups.stream()
        .filter(group -> !group.isEmpty())
        .flatMap(group -> Stream.concat(Stream.of(SEPARATOR), group.stream()))
        .skip(1)
        .toList();
  }

  public void run() {
    step.run();
  }
}
