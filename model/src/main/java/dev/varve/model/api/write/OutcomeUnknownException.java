package dev.varve.model.api.write;

import dev.varve.model.VarveException;
import org.jspecify.annotations.Nullable;

/** A commit may or may not have taken effect, so nothing that it wrote may be cleaned up. */
public final class OutcomeUnknownException extends VarveException {
  private static final long serialVersionUID = 1L;

  public OutcomeUnknownException(String why, @Nullable Throwable cause) {
    super(
        "It is not certain whether the write took effect: " + why,
        "Look at the table's history before you try again.",
        cause);
  }
}
