package dev.varve.views.table;

import dev.varve.model.api.Table;
import dev.varve.model.api.table.TableInfo;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.Timeline;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** Looks for a table's newer states, and remembers why it could not. */
final class Refresher {
  private final TableViewModel table;
  private final Context context;
  private final Job refreshing;
  private final Job checkingAccess;
  private final StringProperty unreachable = new SimpleStringProperty("");
  private final StringProperty readOnly = new SimpleStringProperty("");

  Refresher(TableViewModel table, Context context) {
    this.table = table;
    this.context = context;
    this.refreshing = context.newJob();
    this.checkingAccess = context.newJob();
  }

  /** Why newer commits cannot be seen; empty if they can. */
  ObservableValue<String> unreachable() {
    return unreachable;
  }

  /** Why the table cannot be written; empty if it can. */
  ObservableValue<String> readOnly() {
    return readOnly;
  }

  void checkAccess() {
    Table known = table.table();
    checkingAccess.start(
        progress ->
            known
                .refusalToWrite()
                .map(refusal -> refusal.text() + " " + refusal.remedy())
                .orElse(""),
        readOnly::set,
        failure -> readOnly.set(failure.problem()));
  }

  void poll() {
    if (!refreshing.isRunning()) {
      refresh(() -> {});
    }
  }

  void refresh(Runnable then) {
    Table known = table.table();
    refreshing.start(
        progress -> known.newer().map(Timeline::new),
        newer -> {
          newer.ifPresent(this::update);
          then.run();
          unreachable.set("");
        },
        failure -> unreachable.set(Texts.of("table.stale", failure.problem(), failure.remedy())));
  }

  /** Opens the table again, with leave to read one more folder. */
  void allow(Path folder) {
    TableInfo info = table.table().info();
    List<Path> allowed =
        Stream.concat(info.access().allowed().stream(), Stream.of(folder)).toList();
    refreshing.start(
        progress -> new Timeline(context.catalogs().open(info.address(), allowed)),
        this::update,
        context::report);
  }

  void cancel() {
    refreshing.cancel();
  }

  private void update(Timeline newer) {
    Stop viewed = table.viewed();
    Following following = table.following();
    boolean expired =
        viewed.snapshot() != null
            && !table.timeline().isParked()
            && newer.counterpart(viewed).isEmpty();
    table.timeline().update(newer);
    checkAccess();
    if (expired) {
      following.resume();
    } else {
      following.tableChanged();
    }
    if (expired && following.failure().isEmpty()) {
      context.tell(Texts.of("timeline.expired"));
    }
  }
}
