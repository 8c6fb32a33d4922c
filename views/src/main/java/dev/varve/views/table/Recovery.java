package dev.varve.views.table;

import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.catalog.NearbyCatalog;
import dev.varve.model.ops.check.Damage;
import dev.varve.model.storage.DamagedFileException;
import dev.varve.model.storage.OutsideTableException;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What more there is to say or to offer when a table cannot be read or written as it was opened.
 */
public final class Recovery {
  private final OpenTable table;
  private final Job searching;
  private @Nullable VarveException failure;
  private @Nullable NearbyCatalog nearbyCatalog;
  private String affected = "";

  Recovery(OpenTable table, Context context) {
    this.table = table;
    this.searching = context.newJob();
    table.grid().changed().listen(this::follow);
    TableInfo info = table.table().info();
    context
        .newJob()
        .start(
            progress -> context.catalogs().nearby(info),
            found -> {
              nearbyCatalog = found.orElse(null);
              table.changed().fire();
            },
            context::report);
  }

  /** The catalog that would not see a write to this folder, if it lies beside it. */
  public Optional<NearbyCatalog> nearbyCatalog() {
    return Optional.ofNullable(nearbyCatalog);
  }

  /** Which snapshots the damaged file affects; empty until that is known. */
  public String affected() {
    return affected;
  }

  /** The folder outside the table that its metadata leads to, which the user can allow. */
  public Optional<Path> outsideFolder() {
    return failure instanceof OutsideTableException outside ? outside.folder() : Optional.empty();
  }

  public void allow() {
    outsideFolder().ifPresent(table::allow);
  }

  private void follow() {
    VarveException now = table.grid().failure().orElse(null);
    if (Objects.equals(now, failure)) {
      return;
    }
    failure = now;
    affected = "";
    searching.cancel();
    if (now instanceof DamagedFileException damage) {
      Table damaged = table.table();
      searching.start(
          progress -> Damage.describe(damaged.whole(), damage, progress),
          this::show,
          cause -> show(cause.problem()));
    }
    table.changed().fire();
  }

  private void show(String text) {
    affected = text;
    table.changed().fire();
  }
}
