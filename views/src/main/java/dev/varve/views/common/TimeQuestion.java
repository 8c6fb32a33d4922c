package dev.varve.views.common;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Asks for a time.
 *
 * @param answer takes what was typed, and says why if it will not do
 */
public record TimeQuestion(
    String text, String suggestion, Function<String, Optional<String>> answer) {
  /**
   * @param take throws to refuse the text
   */
  public static TimeQuestion of(
      String text, Instant suggested, ZoneId zone, Consumer<String> take) {
    return new TimeQuestion(
        text,
        Times.editable(suggested, zone),
        typed -> {
          try {
            take.accept(typed);
            return Optional.empty();
          } catch (VarveException e) {
            return Optional.of(e.inOneLine());
          }
        });
  }
}
