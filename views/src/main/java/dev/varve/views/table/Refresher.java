package dev.varve.views.table;

import dev.varve.model.VarveException;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.TableInfo;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.Timeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for a table's newer states, and remembers why it could not. */
final class Refresher {
  private final OpenTable table;
  private final Context context;
  private final Job refreshing;
  private @Nullable VarveException unreachable;

  Refresher(OpenTable table, Context context) {
    this.table = table;
    this.context = context;
    this.refreshing = context.newJob();
  }

  Optional<String> notice() {
    return Optional.ofNullable(unreachable)
        .map(failure -> Texts.of("table.stale", failure.problem(), failure.remedy()));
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
          setUnreachable(null);
        },
        this::setUnreachable);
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
    if (expired) {
      following.resume();
    } else {
      following.tableChanged();
    }
    if (expired && following.failure().isEmpty()) {
      context.tell(Texts.of("timeline.expired"));
    }
  }

  private void setUnreachable(@Nullable VarveException failure) {
    if (failure != null || unreachable != null) {
      unreachable = failure;
      table.changed().fire();
    }
  }
}
