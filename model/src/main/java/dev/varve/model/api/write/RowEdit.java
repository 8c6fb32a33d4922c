package dev.varve.model.api.write;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.api.scan.FileSplit;
import dev.varve.model.api.scan.RowSelection;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.api.scan.Split;
import dev.varve.model.api.table.Contents;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Version;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Rows to take out of a branch's head, and rows to put in, all under its current schema.
 *
 * @param removed at most one entry for each of the head's splits
 * @param merged how many added rows the table will merge into another with their key
 */
public record RowEdit(
    Version head,
    List<RowSelection> removed,
    List<? extends FileSplit> added,
    long merged,
    RowSorter sorter) {
  public List<Field> columns() {
    return head.schema().columns();
  }

  public long addedRows() {
    return Scans.estimate(added).value();
  }

  public long removedRows() {
    return Scans.estimate(removed).value();
  }

  /** The head's splits that lose a row. */
  public List<FileSplit> touched() {
    return removed.stream().map(RowSelection::split).toList();
  }

  /** Whether no row of the head stays. */
  public boolean removesAll() {
    return removed.size() == head.splits().size() && !splitsFiles();
  }

  /** Whether some rows stay in a split that loses others, and so must be written again. */
  public boolean splitsFiles() {
    return removed.stream()
        .anyMatch(selection -> !selection.estimate().equals(selection.split().estimate()));
  }

  /** The rows of these splits of the head that stay, and then the added ones. */
  public List<Split> replacing(List<? extends FileSplit> dropped, Progress progress) {
    IdentityHashMap<FileSplit, RowSelection> bySource = new IdentityHashMap<>();
    removed.forEach(selection -> bySource.put(selection.split(), selection));
    List<Split> rows = new ArrayList<>();
    for (FileSplit split : dropped) {
      RowSelection selection = bySource.get(split);
      rows.add(ExactText.checked(selection == null ? split : selection.rest(progress)));
    }
    rows.addAll(added);
    return rows;
  }

  /**
   * Reads what was written through the format's reader, and throws unless it is this edit's result.
   */
  public void verify(Contents draft, Progress progress) {
    DiffPlan plan = DiffPlan.between(head, new Version(null, head.schema(), draft));
    RowSum expected = RowSum.of(head.schema(), replacing(plan.onlyBefore(), progress), progress);
    RowSum found = RowSum.of(head.schema(), plan.onlyAfter(), progress);
    boolean right =
        new HashSet<>(plan.onlyBefore()).containsAll(touched())
            && (merged == 0 ? found.equals(expected) : found.rows() == expected.rows() - merged);
    if (!right) {
      throw new VarveException(
          "The rows would not read back as they were previewed, under this table's types and"
              + " options.",
          "Nothing was written. Use the engine that wrote the table.");
    }
  }

  /** A variant is read as JSON, so writing it again would lose its dates, decimals and bytes. */
  public Optional<Check> refusalOfTypes(Predicate<DataType> unwritable) {
    return columns().stream()
        .filter(
            column ->
                column
                    .type()
                    .withInner()
                    .anyMatch(type -> type.is(DataType.Kind.VARIANT) || unwritable.test(type)))
        .findFirst()
        .filter(column -> addedRows() > 0 || splitsFiles())
        .map(
            column ->
                new Check.Refusal(
                    "Varve cannot write rows with a column of type "
                        + column.type().name()
                        + " ("
                        + column.name()
                        + ").",
                    "Roll back instead, or use the engine that wrote the table."));
  }
}
