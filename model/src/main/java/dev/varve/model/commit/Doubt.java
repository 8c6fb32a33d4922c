package dev.varve.model.commit;

import dev.varve.model.VarveException;
import dev.varve.model.remote.RemoteException;
import dev.varve.model.remote.Server;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Finds out what became of a commit whose request failed. It is never sent again. */
public final class Doubt {
  private static final List<Duration> PAUSES =
      List.of(Duration.ZERO, Duration.ofMillis(500), Duration.ofSeconds(1));

  /** What a look at the table shows. */
  public enum Sight {
    OUR_COMMIT,
    /** After which ours can no longer take effect. */
    ANOTHER_COMMIT,
    NOTHING_NEW
  }

  private Doubt() {}

  /**
   * Returns if the commit took effect after all.
   *
   * @throws TableMovedException if another writer was first
   * @throws OutcomeUnknownException if it cannot be seen, or may yet take effect
   */
  public static void settle(RemoteException failure, Supplier<Sight> look) {
    // A proxy that repeats a request makes a commit conflict with itself.
    boolean conflict =
        failure.status() == Server.CONFLICT || failure.status() == Server.PRECONDITION_FAILED;
    if (failure.effect() == RemoteException.Effect.NONE && !conflict) {
      throw new VarveException(
          failure.problem(), "The table is unchanged. " + failure.remedy(), failure);
    }
    Sight sight = null;
    for (Duration pause : PAUSES) {
      Server.pause(pause);
      try {
        sight = look.get();
      } catch (RuntimeException blind) {
        failure.addSuppressed(blind);
        sight = null;
      }
      if (sight == Sight.OUR_COMMIT) {
        return;
      }
      if (sight == Sight.ANOTHER_COMMIT) {
        throw TableMovedException.sincePreview();
      }
    }
    throw new OutcomeUnknownException(
        failure.problem()
            + (sight == null
                ? " The table could not be read afterwards."
                : " Varve looked: the write is not in the table, but may still arrive."),
        failure);
  }
}
