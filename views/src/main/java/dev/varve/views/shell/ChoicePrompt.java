package dev.varve.views.shell;

import dev.varve.model.api.ChoiceNeededException;
import dev.varve.views.common.Sheet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Asks which of several things an address means.
 *
 * @param answer gets the chosen addresses, or none if the user gives up
 */
public record ChoicePrompt(
    String problem, String remedy, List<ChoicePrompt.Choice> choices, Consumer<List<String>> answer)
    implements Sheet {
  public record Choice(String label, String detail, String address) {}

  static ChoicePrompt of(ChoiceNeededException question, Consumer<List<String>> answer) {
    return new ChoicePrompt(
        question.problem(),
        question.remedy(),
        question.choices().stream()
            .map(choice -> new Choice(choice.label(), choice.detail(), choice.address()))
            .toList(),
        answer);
  }
}
