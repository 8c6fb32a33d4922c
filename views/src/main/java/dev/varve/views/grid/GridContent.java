package dev.varve.views.grid;

import dev.varve.model.VarveException;
import dev.varve.model.api.scan.Count;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.types.Field;
import java.util.List;
import java.util.Optional;

/**
 * What a grid has to show. There is a new one whenever a page arrives.
 *
 * @param columns those shown, in their order
 * @param size empty until it is known at least roughly
 * @param caveats why the rows are not all that the user may expect
 */
public record GridContent(
    Optional<Relation> relation,
    List<Field> columns,
    Optional<Count> size,
    Optional<VarveException> failure,
    List<String> caveats) {
  static final GridContent NONE =
      new GridContent(Optional.empty(), List.of(), Optional.empty(), Optional.empty(), List.of());
}
