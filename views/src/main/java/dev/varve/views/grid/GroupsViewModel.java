package dev.varve.views.grid;

import static dev.varve.views.common.Derived.derive;
import static java.util.Objects.requireNonNull;

import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.scan.Scans;
import dev.varve.model.ops.summary.Groups;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.types.Field;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.RowSource;
import dev.varve.views.common.Texts;
import dev.varve.views.common.ValueTexts;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The rows of a grid grouped by one column, and the way into one group and back. */
public final class GroupsViewModel {
  private static final int MOST_SUMS = 50;

  /** Inside one group: its condition, and the filter from before. */
  private record Drilled(String condition, @Nullable Filter outer) {}

  private final GridViewModel rows;
  private final GridViewModel grid;
  private final SummaryViewModel summary;
  private final Job job;
  private final Job exporting;
  private final ObjectProperty<Optional<Field>> column =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Drilled>> drilled =
      new SimpleObjectProperty<>(Optional.empty());
  private final StringProperty status = new SimpleStringProperty("");
  private @Nullable Groups groups;

  /**
   * @param exporting may be reading the groups when they go
   */
  GroupsViewModel(GridViewModel rows, Job exporting, Context context) {
    this.exporting = exporting;
    this.rows = rows;
    this.grid = new GridViewModel(context);
    this.summary = new SummaryViewModel(grid, context);
    this.job = context.newJob();
    rows.query()
        .filter()
        .subscribe(
            (was, filter) ->
                drilled.set(
                    drilled
                        .get()
                        .filter(
                            inside ->
                                filter != null && filter.text().contains(inside.condition()))));
    rows.source().subscribe((was, is) -> regroup());
  }

  public GridViewModel grid() {
    return grid;
  }

  public Job job() {
    return job;
  }

  /** Whether the groups stand in place of the rows. */
  public ObservableValue<Boolean> shown() {
    return derive(this::isShown, column, drilled);
  }

  /** Empty while nothing is grouped. */
  public ObservableValue<String> text() {
    return derive(
        () ->
            column
                .get()
                .map(
                    by ->
                        drilled.get().isPresent()
                            ? Texts.of(
                                "groups.inside", rows.schema().find(by.id()).orElse(by).name())
                            : status.get())
                .orElse(""),
        column,
        drilled,
        status,
        rows.source());
  }

  public ObservableValue<Optional<Action>> back() {
    return drilled.map(
        inside ->
            inside.map(
                from ->
                    Action.of(
                        Texts.of("groups.back"),
                        () -> {
                          drilled.set(Optional.empty());
                          rows.query().accept(from.outer());
                        })));
  }

  public void groupBy(Field by) {
    grid.showAfresh(Relation.none());
    column.set(Optional.of(by));
    drilled.set(Optional.empty());
    regroup();
  }

  public void ungroup() {
    column.set(Optional.empty());
    drilled.set(Optional.empty());
    regroup();
  }

  /** Shows the rows of the group that the cursor is in. */
  public void drill() {
    Groups found = groups;
    grid.cursor()
        .focusedCell()
        .filter(cell -> found != null)
        .ifPresent(
            cell -> {
              String condition =
                  requireNonNull(found)
                      .filterFor(grid.valueBeside(cell, grid.schema().columns().get(0).id()));
              Drilled inside = new Drilled(condition, rows.query().filter().getValue());
              rows.query()
                  .narrow(
                      condition,
                      () -> {
                        drilled.set(Optional.of(inside));
                        regroup();
                      });
            });
  }

  SummaryViewModel summary() {
    return summary;
  }

  GridHost host() {
    return new GroupMenus(this, new GridClipboard(grid, grid.context()));
  }

  private boolean isShown() {
    return column.get().isPresent() && drilled.get().isEmpty();
  }

  /** The groups before go first, so that they never stand under another snapshot's banner. */
  private void regroup() {
    job.cancel();
    if (groups != null) {
      grid.show(Relation.none());
      grid.close();
      Groups old = groups;
      exporting.afterwards(() -> grid.context().tasks().close(old));
      groups = null;
    }
    RowSource source = rows.source().getValue().orElse(null);
    if (!isShown() || source == null) {
      return;
    }
    // Nothing may act on a selection that cannot be seen.
    rows.cursor().clear();
    Field asked = column.get().orElseThrow();
    Field by = source.relation().schema().find(asked.id()).orElse(null);
    status.set(
        by == null
            ? Texts.of("groups.missing", asked.name())
            : Texts.of("groups.working", by.name()));
    if (by != null) {
      List<Field> summed = summedBeside(by);
      job.start(
          progress ->
              Groups.of(source.relation(), by, summed, source.filter(), source.zone(), progress),
          found -> {
            groups = found;
            grid.show(found.rows());
            status.set(
                Texts.of(
                    "groups.found",
                    Texts.count(Scans.estimate(found.rows().splits()).value(), "group"),
                    by.name()));
          },
          failure -> status.set(failure.inOneLine()));
    }
  }

  private List<Field> summedBeside(Field by) {
    return rows.allColumns().stream()
        .filter(
            other ->
                other.id() != by.id()
                    && other.type().isNumeric()
                    && !ValueTexts.isIdLike(other)
                    && !rows.layout().isHidden(other))
        .limit(MOST_SUMS)
        .toList();
  }
}
