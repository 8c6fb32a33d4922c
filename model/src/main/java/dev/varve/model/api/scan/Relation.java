package dev.varve.model.api.scan;

import dev.varve.model.types.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rows under a schema: a version of a table, or the result of a query. */
public interface Relation {
  Schema schema();

  /** Together they hold every row once, in an order that is the same on every run. May do I/O. */
  List<? extends Split> splits();

  /** Those splits that can hold a row which the request wants, in the same order. */
  default List<? extends Split> plan(ScanRequest request) {
    return splits();
  }

  /** The same rows in the same order, for a reader that may want only a few. */
  default List<? extends Split> parts() {
    return splits();
  }

  /** No columns and no rows. */
  static Relation none() {
    return of(new Schema(List.of(), Set.of()), List.of());
  }

  static Relation of(Schema schema, List<? extends Split> splits) {
    record Plain(Schema schema, List<? extends Split> splits) implements Relation {}
    return new Plain(schema, splits);
  }

  /** Why rows that a user expects here are not, if there is a reason. May do I/O. */
  default Optional<String> caveat() {
    return Optional.empty();
  }
}
