package dev.varve.model.api.table;

import java.time.Instant;
import java.time.ZoneId;

/** A way of naming one state of a table. */
public sealed interface Selector {
  Selector LATEST = new Head(Ref.MAIN);

  /** A branch's newest rows under the current schema. */
  record Head(String branch) implements Selector {}

  /** The branch matters only in a format that numbers each branch's snapshots anew. */
  record Id(long number, String branch) implements Selector {}

  /** The branch matters only in a format in which each branch has tags of its own. */
  record Tag(String name, String branch) implements Selector {
    public Tag(String name) {
      this(name, Ref.MAIN);
    }
  }

  /**
   * @param zone the zone in which messages about this time are written
   */
  record AsOf(Instant time, ZoneId zone, String branch) implements Selector {}

  static Selector of(SnapshotId id) {
    return new Id(id.number(), id.scope().isEmpty() ? Ref.MAIN : id.scope());
  }
}
