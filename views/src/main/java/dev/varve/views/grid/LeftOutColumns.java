package dev.varve.views.grid;

import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.UnreadableColumnException;
import dev.varve.model.api.table.Version;
import dev.varve.views.common.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table's version that cannot be read, and are left out so that the others show.
 */
final class LeftOutColumns {
  private final List<String> notes = new ArrayList<>();

  /** The rows without the column that this failure is about, if it is about one. */
  Optional<Version> leaveOut(@Nullable Relation rows, VarveException failure) {
    Optional<Version> rest =
        rows instanceof Version version && failure instanceof UnreadableColumnException refused
            ? version.without(refused.columnId())
            : Optional.empty();
    rest.ifPresent(unused -> notes.add(Texts.of("grid.leftOut", failure.problem())));
    return rest;
  }

  Stream<String> notes() {
    return notes.stream();
  }

  void clear() {
    notes.clear();
  }
}
