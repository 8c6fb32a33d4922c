package dev.varve.model.commit;

import dev.varve.model.VarveException;
import dev.varve.model.table.TableInfo;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing that a preview tells the user, in plain words. */
public sealed interface Check {
  Check METADATA_ONLY = new Passed("No data is rewritten or deleted: only metadata is added.");

  String text();

  /** What holds for any write to this table, in any format. */
  static List<Check> ofTable(TableInfo table) {
    return Stream.<Check>concat(
            Stream.ofNullable(table.notCurrent())
                .map(
                    why ->
                        new Refusal(
                            why + " It is read-only.",
                            "Restore the newer files if they are damaged or gone, and open the"
                                + " table's folder.")),
            table.notices().stream().map(Warning::new))
        .toList();
  }

  static List<Refusal> refusals(List<Check> checks) {
    return checks.stream().filter(Refusal.class::isInstance).map(Refusal.class::cast).toList();
  }

  static void requireNoRefusal(List<Check> checks) {
    if (!refusals(checks).isEmpty()) {
      throw refusals(checks).get(0).toException();
    }
  }

  record Passed(String text) implements Check {}

  record Warning(String text) implements Check {}

  /**
   * @param liftedBy the consent with which the write could go ahead, if there is one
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
