package dev.varve.model.net;

import dev.varve.model.VarveException;
import org.jspecify.annotations.Nullable;

/** A request to a catalog or an object store failed. */
public final class RemoteException extends VarveException {
  private static final long serialVersionUID = 1L;

  /** What may have come of the request. */
  public enum Effect {
    /** It was never sent, or it was turned down. */
    NONE,
    /**
     * It may have been carried out, or may still be. A server's own error says no more than that.
     */
    UNKNOWN
  }

  private final int status;
  private final Effect effect;

  public RemoteException(
      String problem, String remedy, int status, Effect effect, @Nullable Throwable cause) {
    super(problem, remedy, cause);
    this.status = status;
    this.effect = effect;
  }

  /** As HTTP has it, or 0 if there was no answer. */
  public int status() {
    return status;
  }

  public Effect effect() {
    return effect;
  }

  /** For code that passes over a damaged file: a server's failure says nothing about the file. */
  public static void rethrowIfBehind(Exception failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof RemoteException remote) {
        throw remote;
      }
    }
  }
}
