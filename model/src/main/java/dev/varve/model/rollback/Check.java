package dev.varve.model.rollback;

import dev.varve.model.VarveException;
import org.jspecify.annotations.Nullable;

/** One thing that a preview tells the user, in plain words. */
public sealed interface Check {
  Check METADATA_ONLY = new Passed("No data is rewritten or deleted: only metadata is added.");

  String text();

  record Passed(String text) implements Check {}

  record Warning(String text) implements Check {}

  /**
   * @param liftedBy the consent with which the rollback could go ahead, if there is one
   */
  record Refusal(String text, String remedy, @Nullable Consent liftedBy) implements Check {
    public Refusal(String text, String remedy) {
      this(text, remedy, null);
    }

    public VarveException toException() {
      return new VarveException(text, remedy);
    }
  }
}
