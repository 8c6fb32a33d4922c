package dev.varve.views.table;

import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.ops.check.Damage;
import dev.varve.model.storage.DamagedFileException;
import dev.varve.model.storage.OutsideTableException;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import dev.varve.views.grid.GridContent;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What more there is to say or to offer when the rows in view cannot be read. */
public final class RecoveryViewModel {
  private final TableViewModel table;
  private final Job searching;
  private final ObservableValue<Optional<VarveException>> failure;
  private final StringProperty affected = new SimpleStringProperty("");

  RecoveryViewModel(TableViewModel table, Context context) {
    this.table = table;
    this.searching = context.newJob();
    this.failure = table.grid().content().map(GridContent::failure);
    failure.subscribe(this::explain);
  }

  /** Which snapshots the damaged file affects; empty until that is known. */
  public ObservableValue<String> affected() {
    return affected;
  }

  /** Leave to read the folder outside the table that its metadata leads to. */
  public ObservableValue<Optional<Action>> allow() {
    return failure.map(
        cause ->
            cause
                .filter(OutsideTableException.class::isInstance)
                .flatMap(outside -> ((OutsideTableException) outside).folder())
                .map(
                    folder ->
                        Action.of(
                            Texts.of("table.allow", folder),
                            () -> table.refresher().allow(folder))));
  }

  private void explain(Optional<VarveException> cause) {
    affected.set("");
    searching.cancel();
    if (cause.orElse(null) instanceof DamagedFileException damage) {
      Table damaged = table.table();
      searching.start(
          progress -> Damage.describe(damaged.whole(), damage, progress),
          affected::set,
          other -> affected.set(other.problem()));
    }
  }
}
