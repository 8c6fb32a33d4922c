package dev.varve.views.commit;

import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.RollbackRoute;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.ops.diff.RowDiff;
import dev.varve.model.ops.export.ExportFormat;
import dev.varve.model.ops.repair.Conflicts;
import dev.varve.model.ops.repair.WritePreview;
import dev.varve.model.query.rows.Query;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import dev.varve.views.compare.RowDiffViewModel;
import dev.varve.views.grid.GridActions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a write costs in rows. It fills in after the preview, and confirming does not wait for it.
 */
public final class CostViewModel {
  private final Context context;
  private final RowDiffViewModel rows;
  private final Job countingLater;
  private final Job exporting;
  private final Supplier<String> fileStem;
  private @Nullable Version bad;
  private @Nullable Version head;
  private @Nullable RowDiff later;
  private @Nullable String opened;
  private boolean inserts;

  CostViewModel(Context context, Supplier<String> fileStem) {
    this.context = context;
    this.fileStem = fileStem;
    this.rows = new RowDiffViewModel(context, fileStem);
    this.countingLater = context.newJob();
    this.exporting = context.newJob();
    rows.changed().listen(this::countLaterRows);
  }

  void show(Table table, RollbackRoute route) {
    close();
    head = table.resolve(new Selector.Head(route.branch()));
    bad =
        route
            .firstChangeUndone()
            .filter(first -> !first.equals(route.head()))
            .map(first -> table.resolve(Selector.of(first.id())))
            .orElse(null);
    rows.show(head, table.resolve(Selector.of(route.target().id())));
  }

  void show(WritePreview preview) {
    close();
    inserts = !preview.kind().isRepair();
    rows.show(preview.going(), preview.coming(), preview.key());
  }

  public RowDiffViewModel rows() {
    return rows;
  }

  /** "rows go away". */
  public String caption(Kind kind) {
    String key =
        switch (kind) {
          case REMOVED -> "rollback.goAway";
          case CHANGED -> inserts ? "write.change" : "rollback.getOld";
          case ADDED -> inserts ? "write.areNew" : "rollback.comeBack";
        };
    return Texts.of(
        rows().diff().filter(diff -> diff.count(kind) == 1).isPresent() ? key + "One" : key);
  }

  /** The title of the rows that the user is looking at, instead of the preview. */
  public Optional<String> opened() {
    return Optional.ofNullable(opened);
  }

  public void open(Kind kind) {
    opened = Texts.of("rollback.these", caption(kind));
    rows.showOnly(Set.of(kind));
  }

  void openConflicts(Conflicts conflicts, Set<Integer> key) {
    opened = Texts.of("write.conflicts");
    rows.grid().show(conflicts.rows());
    rows.grid().query().sortBy(conflicts.order(key));
    rows.changed().fire();
  }

  public void backToPreview() {
    opened = null;
    rows.showOnly(Set.of());
  }

  /** "1,204 values in channel will be hidden." */
  public List<String> notes() {
    Stream<String> hidden =
        rows.loneColumns().stream()
            .filter(column -> column.isBefore() && column.values() > 0)
            .map(
                column ->
                    Texts.of(
                        "rollback.hidden",
                        Words.count(column.values(), "value"),
                        column.field().name()));
    return Stream.concat(
            hidden,
            rows
                .diff()
                .filter(diff -> diff.repeatedKeys() > 0)
                .map(diff -> Texts.of("rollback.repeated"))
                .stream())
        .toList();
  }

  /** How many rows were written after the first commit that is undone. */
  public long laterRows() {
    return later == null ? 0 : later.count(Kind.ADDED) + later.count(Kind.CHANGED);
  }

  public Job exporting() {
    return exporting;
  }

  public void exportLaterRows(ExportFormat format) {
    if (later != null) {
      Relation written = later.written();
      GridActions.export(
          written,
          Query.all(written.schema()),
          format,
          fileStem.get() + "-later",
          exporting,
          context);
    }
  }

  void close() {
    countingLater.cancel();
    Optional.ofNullable(later).ifPresent(context.tasks()::close);
    later = null;
    bad = null;
    opened = null;
    rows.close();
  }

  private void countLaterRows() {
    Version from = bad;
    Version to = head;
    if (from != null
        && to != null
        && rows.diff().isPresent()
        && later == null
        && !countingLater.isRunning()) {
      bad = null;
      countingLater.start(
          progress -> RowDiff.of(DiffPlan.between(from, to), Set.of(), progress),
          found -> {
            later = found;
            rows.changed().fire();
          },
          context::report);
    }
  }
}
