package dev.varve.model.api.write;

import dev.varve.model.Progress;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.RowCursor;
import dev.varve.model.types.Field;

/** Sorts more rows than fit into memory, which a format has no engine for. */
@FunctionalInterface
public interface RowSorter {
  /** Ties keep their order. */
  RowCursor sort(Relation rows, Field key, Progress progress);
}
