package dev.varve.model.rows;

import dev.varve.model.table.Relation;

/**
 * A query's result, which takes memory and disk until it is closed. Safe to share across threads.
 */
public interface HeldRows extends Relation, AutoCloseable {
  @Override
  void close();
}
