package dev.varve.model.ops.findings;

import dev.varve.model.api.table.Snapshot;
import dev.varve.model.ops.findings.rules.Kind;
import dev.varve.model.ops.findings.rules.Slice;
import dev.varve.model.ops.findings.summary.BranchCommit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One fault, from the commit that began it.
 *
 * @param columns the most relevant first
 * @param rows how many rows it is about, over all its commits; 0 if it is not about rows
 * @param where a filter for the first commit's odd rows; empty for all that it changed
 * @param until the last commit that has it, if it lasted
 * @param repairedBy the commit after which the harm is out of the table, if that is known
 * @param isAfterItsSnapshot whether it came about since the last commit, which it then names
 * @param id stays the same from one check to the next
 */
public record Finding(
    BranchCommit commit,
    boolean alert,
    Kind kind,
    String headline,
    String evidence,
    List<String> columns,
    @Nullable Slice slice,
    long rows,
    String where,
    @Nullable Snapshot until,
    Finding.State state,
    @Nullable Snapshot repairedBy,
    Finding.@Nullable Chart chart,
    boolean isAfterItsSnapshot,
    String id) {
  public enum State {
    OPEN,
    REPAIRED,
    EXPECTED
  }

  /** A figure in each commit that has one, and the range that was usual before the fault. */
  public record Chart(String label, Map<Snapshot, Double> values, double low, double high) {}

  public Snapshot snapshot() {
    return commit.after();
  }

  public boolean isOpenAlert() {
    return alert && state == State.OPEN;
  }

  /** One sentence. */
  public String message() {
    return headline + ": " + evidence + ".";
  }

  /** Whether the harm is still in the table, and if not, what took it out. */
  public String standing() {
    String lasted = until == null ? "" : "It went on until snapshot " + until.id() + ". ";
    return lasted
        + switch (state) {
          case EXPECTED -> "It is marked as expected.";
          case REPAIRED ->
              repairedBy == null
                  ? "It was undone."
                  : "It is out of the table since snapshot "
                      + repairedBy.id()
                      + " ("
                      + repairedBy.describe().replace("  ", " ")
                      + ").";
          case OPEN ->
              kind.isAbsence()
                  ? "Varve cannot tell whether a later load made up for it."
                  : "No later commit has taken it back.";
        };
  }
}
