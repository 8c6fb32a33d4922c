package dev.varve.views.commit;

import static dev.varve.views.common.Derived.derive;

import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.RollbackRoute;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.ops.diff.RowDiff;
import dev.varve.model.ops.diff.RowEffect;
import dev.varve.model.ops.repair.Conflicts;
import dev.varve.model.ops.repair.WritePreview;
import dev.varve.model.query.rows.Query;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Texts;
import dev.varve.views.compare.RowDiffViewModel;
import dev.varve.views.grid.Exports;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * What a write costs in rows. It fills in after the preview, and confirming does not wait for it.
 */
public final class CostViewModel {
  /** "1,204", "rows go away". */
  public record Card(Kind kind, String figure, String caption, boolean hasRows) {}

  private final Context context;
  private final RowDiffViewModel rows;
  private final Job countingLater;
  private final Job exporting;
  private final Supplier<String> fileStem;
  private @Nullable Version bad;
  private @Nullable Version head;
  private final ObjectProperty<Optional<RowDiff>> later =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty opened = new SimpleStringProperty("");
  private Optional<RowEffect> plainEffect = Optional.empty();
  private boolean inserts;

  CostViewModel(Context context, Supplier<String> fileStem) {
    this.context = context;
    this.fileStem = fileStem;
    this.rows = new RowDiffViewModel(context, fileStem);
    this.countingLater = context.newJob();
    this.exporting = context.newJob();
    rows.state().subscribe(state -> countLaterRows());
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
    plainEffect = preview.plainEffect();
    rows.show(preview.going(), preview.coming(), preview.key());
  }

  public RowDiffViewModel rows() {
    return rows;
  }

  /** Without a key no row counts as changed. */
  public ObservableValue<List<Card>> cards() {
    return derive(
        () ->
            Stream.of(Kind.REMOVED, Kind.CHANGED, Kind.ADDED)
                .filter(kind -> kind != Kind.CHANGED || !rows.key().isEmpty())
                .map(this::cardOf)
                .toList(),
        rows.state());
  }

  private Card cardOf(Kind kind) {
    Optional<Long> count = rows.diff().map(diff -> diff.count(kind));
    return new Card(
        kind,
        count.map(Words::number).orElse(rows.failure().isPresent() ? "?" : "…"),
        caption(kind),
        count.orElse(0L) > 0);
  }

  private String caption(Kind kind) {
    String key =
        switch (kind) {
          case REMOVED -> "rollback.goAway";
          case CHANGED -> inserts ? "write.change" : "rollback.getOld";
          case ADDED -> inserts ? "write.areNew" : "rollback.comeBack";
        };
    return Texts.of(
        rows().diff().filter(diff -> diff.count(kind) == 1).isPresent() ? key + "One" : key);
  }

  /** The title of the rows that are shown instead of the preview; empty while none are. */
  public ObservableValue<String> opened() {
    return opened;
  }

  public void open(Kind kind) {
    opened.set(Texts.of("rollback.these", caption(kind)));
    rows.showOnly(Set.of(kind));
  }

  void openConflicts(Conflicts conflicts, Set<Integer> key) {
    opened.set(Texts.of("write.conflicts"));
    rows.rows().grid().show(conflicts.rows());
    rows.rows().grid().query().sortBy(conflicts.order(key));
  }

  public void backToPreview() {
    opened.set("");
    rows.showOnly(Set.of());
  }

  /** "1,204 values in channel will be hidden." */
  public ObservableValue<List<CheckLine>> notes() {
    return derive(this::currentNotes, rows.state());
  }

  /** About the rows that were written after the first commit that is undone; empty if none were. */
  public ObservableValue<String> laterRows() {
    return later.map(
        found ->
            found
                .map(diff -> diff.count(Kind.ADDED) + diff.count(Kind.CHANGED))
                .filter(count -> count > 0)
                .map(count -> Texts.of("rollback.later", Texts.count(count, "laterRow")))
                .orElse(""));
  }

  public List<Action> laterExports() {
    return later
        .get()
        .map(RowDiff::written)
        .map(
            written ->
                Exports.offers(
                    written,
                    Query.all(written.schema()),
                    fileStem.get() + "-later",
                    exporting,
                    context))
        .orElse(List.of());
  }

  /** What the cards show, or will. */
  Optional<RowEffect> effect() {
    return rows.diff().map(RowEffect::of).or(() -> plainEffect);
  }

  Job exporting() {
    return exporting;
  }

  void close() {
    countingLater.cancel();
    later.get().ifPresent(context.tasks()::close);
    later.set(Optional.empty());
    bad = null;
    opened.set("");
    rows.close();
  }

  private List<CheckLine> currentNotes() {
    List<CheckLine> notes = new ArrayList<>();
    rows.loneColumns().stream()
        .filter(column -> column.isBefore() && column.values() > 0)
        .forEach(
            column ->
                notes.add(
                    new CheckLine(
                        CheckLine.Kind.HIDDEN,
                        Texts.of(
                            "rollback.hidden",
                            Texts.count(column.values(), "value"),
                            column.field().name()))));
    rows.diff()
        .filter(diff -> diff.repeatedKeys() > 0)
        .ifPresent(
            diff -> notes.add(new CheckLine(CheckLine.Kind.WARNED, Texts.of("rollback.repeated"))));
    rows.failure()
        .ifPresent(
            failure ->
                notes.add(
                    new CheckLine(
                        CheckLine.Kind.WARNED, Texts.of("rollback.uncounted", failure.problem()))));
    return notes;
  }

  private void countLaterRows() {
    Version from = bad;
    Version to = head;
    if (from != null && to != null && rows.diff().isPresent()) {
      bad = null;
      countingLater.start(
          progress -> RowDiff.of(DiffPlan.between(from, to), Set.of(), progress),
          found -> later.set(Optional.of(found)),
          context::report);
    }
  }
}
