package dev.varve.views.shell;

import dev.varve.views.common.Sheet;
import java.util.List;
import java.util.function.Consumer;

/** Asks for the address of a table. The answer is empty if the user gives up. */
public record AddressPrompt(Consumer<List<String>> answer) implements Sheet {
  /** File managers put quotes around a path that they copy. */
  void submit(String typed) {
    answer.accept(List.of(typed.strip().replaceFirst("^([\"'])(.*)\\1$", "$2")));
  }
}
