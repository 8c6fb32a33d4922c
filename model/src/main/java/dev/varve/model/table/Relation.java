package dev.varve.model.table;

import java.util.List;

/** Rows under a schema: a version of a table, or the result of a query. */
public interface Relation {
  Schema schema();

  /** Together they hold every row once, in an order that is the same on every run. May do I/O. */
  List<Split> splits();
}
