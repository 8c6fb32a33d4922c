package dev.varve.model.format;

import dev.varve.model.VarveException;
import java.nio.file.Path;
import java.util.List;

/** A path could mean several things, and only the user can say which. */
public final class ChoiceNeededException extends VarveException {
  private static final long serialVersionUID = 1L;

  /** Something to open in the path's place. */
  public record Choice(Path path, String label, String detail) {}

  private final transient List<Choice> choices;

  public ChoiceNeededException(String problem, String remedy, List<Choice> choices) {
    super(problem, remedy);
    this.choices = List.copyOf(choices);
  }

  public List<Choice> choices() {
    return choices;
  }
}
