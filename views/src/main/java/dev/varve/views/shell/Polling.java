package dev.varve.views.shell;

import dev.varve.views.table.TableViewModel;
import java.time.Duration;
import java.time.Instant;

/** Looks for a table's new commits; on a server, only now and then. */
final class Polling {
  /** A request can cost money, and a listing of a large table takes many. */
  private static final Duration REMOTE_PERIOD = Duration.ofSeconds(30);

  private Instant lastRemote = Instant.now();

  void poll(TableViewModel table) {
    if (table.table().info().isRemote()) {
      if (Instant.now().isBefore(lastRemote.plus(REMOTE_PERIOD))) {
        return;
      }
      lastRemote = Instant.now();
    }
    table.poll();
  }
}
