package dev.varve.model.api.write;

import dev.varve.model.VarveException;
import dev.varve.model.api.table.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user is shown before any write that makes a snapshot. */
public interface Preview {
  /** Changes with every commit to the table, schema changes included. */
  String state();

  String branch();

  /** Null for a branch without a snapshot. */
  @Nullable Snapshot head();

  /** What it does, in a few words for the journal. */
  String action();

  Size before();

  Size after();

  List<Check> checks();

  /** How long undo stays possible without a tag. */
  String undoWindow();

  /** Whether a tag can keep the state being left. */
  boolean canKeep();

  default List<Check.Refusal> refusals() {
    return Check.refusals(checks());
  }

  default List<String> warnings() {
    return checks().stream().filter(Check.Warning.class::isInstance).map(Check::text).toList();
  }

  /** Throws unless the write may be made with these options. */
  default void requireAllowed(CommitOptions options) {
    Check.requireNoRefusal(checks());
    if (options.keepDays() > 0 && !canKeep()) {
      throw new VarveException(
          "No tag can keep the current state here: the format has none, or its expiry ignores"
              + " them.",
          "Go ahead without that. " + undoWindow());
    }
  }
}
