package dev.varve.model.api.write;

import dev.varve.model.VarveException;
import dev.varve.model.net.RemoteException;
import dev.varve.model.net.Server;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** What a look at the table shows of a commit whose request failed. It is never sent again. */
public enum CommitStatus {
  COMMITTED,
  /** By another commit, after which ours can no longer take effect. */
  SUPERSEDED,
  UNCHANGED;

  private static final List<Duration> PAUSES =
      List.of(Duration.ZERO, Duration.ofMillis(500), Duration.ofSeconds(1));

  /**
   * Returns if the commit took effect after all.
   *
   * @throws TableMovedException if another writer was first
   * @throws OutcomeUnknownException if it cannot be seen, or may yet take effect
   */
  public static void settle(RemoteException failure, Supplier<CommitStatus> look) {
    // A proxy that repeats a request makes a commit conflict with itself.
    boolean conflict =
        failure.status() == Server.CONFLICT || failure.status() == Server.PRECONDITION_FAILED;
    if (failure.effect() == RemoteException.Effect.NONE && !conflict) {
      throw new VarveException(
          failure.problem(), "The table is unchanged. " + failure.remedy(), failure);
    }
    CommitStatus status = null;
    for (Duration pause : PAUSES) {
      Server.pause(pause);
      try {
        status = look.get();
      } catch (RuntimeException blind) {
        failure.addSuppressed(blind);
        status = null;
      }
      if (status == COMMITTED) {
        return;
      }
      if (status == SUPERSEDED) {
        throw TableMovedException.sincePreview();
      }
    }
    throw new OutcomeUnknownException(
        failure.problem()
            + (status == null
                ? " The table could not be read afterwards."
                : " Varve looked: the write is not in the table, but may still arrive."),
        failure);
  }
}
