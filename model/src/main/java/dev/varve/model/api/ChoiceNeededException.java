package dev.varve.model.api;

import dev.varve.model.VarveException;
import java.nio.file.Path;
import java.util.List;

/** A path could mean several things, and only the user can say which. */
public final class ChoiceNeededException extends VarveException {
  private static final long serialVersionUID = 1L;

  /** Something to open in the path's place. */
  public record Choice(String address, String label, String detail) {}

  private final transient List<Choice> choices;

  public ChoiceNeededException(String problem, String remedy, List<Choice> choices) {
    super(problem, remedy);
    this.choices = List.copyOf(choices);
  }

  /** The newest state is unreadable, and this file holds the last that is not. */
  public static ChoiceNeededException earlierState(VarveException unreadable, Path file) {
    return new ChoiceNeededException(
        unreadable.problem(),
        "If it is being written or copied, try again. Otherwise open the state before it, which is"
            + " read-only.",
        List.of(
            new Choice(
                file.toString(),
                String.valueOf(file.getFileName()),
                "the state before it, read-only")));
  }

  public List<Choice> choices() {
    return choices;
  }
}
