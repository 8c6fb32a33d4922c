package dev.varve.model.query.rows;

import dev.varve.model.api.scan.Relation;

/**
 * A query's result, which takes memory and disk until it is closed. Safe to share across threads.
 */
public interface HeldRows extends Relation, AutoCloseable {
  @Override
  void close();
}
