package dev.varve.views.compare;

import dev.varve.model.VarveException;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.ops.diff.LoneColumn;
import dev.varve.model.ops.diff.RowDiff;
import java.util.List;
import java.util.Optional;

/**
 * How far the comparison of two versions' rows has come.
 *
 * @param plan there once the files to read are known
 * @param lone the columns that one side has alone, once their values are counted
 */
public record RowDiffState(
    Optional<DiffPlan> plan,
    Optional<RowDiff> diff,
    List<LoneColumn> lone,
    Optional<VarveException> failure) {
  static RowDiffState none() {
    return new RowDiffState(Optional.empty(), Optional.empty(), List.of(), Optional.empty());
  }
}
