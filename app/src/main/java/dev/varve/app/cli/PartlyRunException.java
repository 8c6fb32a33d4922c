package dev.varve.app.cli;

import dev.varve.model.VarveException;
import dev.varve.model.Words;

/** A script failed after some of its statements had written. */
final class PartlyRunException extends VarveException {
  private static final long serialVersionUID = 1L;

  PartlyRunException(VarveException cause, int writes) {
    super(
        cause.problem(),
        cause.remedy()
            + "\nThe script had already made "
            + Words.count(writes, "write")
            + ", and that stands.",
        cause);
  }
}
