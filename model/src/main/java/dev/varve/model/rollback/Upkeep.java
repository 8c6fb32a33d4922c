package dev.varve.model.rollback;

import dev.varve.model.commit.TableMovedException;
import dev.varve.model.table.SnapshotId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is left to do after rollbacks, in a format where one is more than a single commit. */
public interface Upkeep {
  Upkeep NONE =
      new Upkeep() {
        @Override
        public List<Chore> unfinished() {
          return List.of();
        }

        @Override
        public List<Guard> guards() {
          return List.of();
        }

        @Override
        public Optional<Chore> release() {
          return Optional.empty();
        }
      };

  /**
   * A small write, described before it is made.
   *
   * @param write fails with {@link TableMovedException} if the table has changed since
   */
  record Chore(String branch, String description, Runnable write) {}

  /**
   * @param heldBecause why it cannot be released yet, or null if it can
   */
  record Guard(String tag, SnapshotId snapshot, @Nullable String heldBecause) {}

  /** Rollbacks that stopped half way. */
  List<Chore> unfinished();

  List<Guard> guards();

  /** Removes the guards that are no longer needed, if there are any. */
  Optional<Chore> release();
}
