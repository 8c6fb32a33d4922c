package dev.varve.views.compare;

import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.DiffPlan;
import dev.varve.model.api.table.Version;
import dev.varve.model.ops.diff.Keys;
import dev.varve.model.ops.diff.LoneColumn;
import dev.varve.model.ops.diff.RowChange.Kind;
import dev.varve.model.ops.diff.RowDiff;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.SharedColumn;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import dev.varve.views.grid.GridActions;
import dev.varve.views.grid.GridViewModel;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows that differ between two versions, in a grid. */
public final class RowDiffViewModel {
  /** Beyond this many rows to read, the user is asked first. */
  private static final long MOST_ROWS_UNASKED = 5_000_000;

  private final Context context;
  private final GridViewModel grid;
  private final GridActions actions;
  private final Job job;
  private final Job countingLone;
  private final Signal changed = new Signal();
  private @Nullable Version before;
  private @Nullable Version after;
  private @Nullable Set<Integer> chosenKey;
  private @Nullable DiffPlan waiting;
  private @Nullable Consumer<Set<Integer>> keyHandler;
  private @Nullable RowDiff diff;
  private @Nullable VarveException failure;
  private List<LoneColumn> lone = List.of();

  public RowDiffViewModel(Context context, Supplier<String> fileStem) {
    this.context = context;
    this.grid = new GridViewModel(context);
    this.actions = new GridActions(grid, fileStem);
    this.job = context.newJob();
    this.countingLone = context.newJob();
  }

  public void show(Version earlier, Version later, Set<Integer> key) {
    chosenKey = key;
    show(earlier, later);
  }

  /** Hands the user's choice of a key to someone who will show other versions for it. */
  public void onKeyChosen(Consumer<Set<Integer>> handler) {
    keyHandler = handler;
  }

  public void show(Version earlier, Version later) {
    before = earlier;
    after = later;
    close();
    job.start(
        progress -> DiffPlan.between(earlier, later),
        plan -> {
          waiting = plan;
          if (plan.rowsToRead() <= MOST_ROWS_UNASKED) {
            start();
          }
          changed.fire();
        },
        this::fail);
    changed.fire();
  }

  /** Compares although it is much work, or again after it was cancelled. */
  public void start() {
    DiffPlan plan = waiting;
    if (plan == null) {
      return;
    }
    Set<Integer> key = key();
    job.start(
        progress -> RowDiff.of(plan, key, progress),
        found -> {
          diff = found;
          showOnly(EnumSet.allOf(Kind.class));
          countingLone.start(
              progress -> LoneColumn.between(plan.before(), plan.after(), progress),
              counted -> {
                lone = counted;
                changed.fire();
              },
              context::report);
        },
        this::fail);
    changed.fire();
  }

  public void cancel() {
    job.cancel();
    changed.fire();
  }

  public void showOnly(Set<Kind> kinds) {
    diff().ifPresent(found -> grid.show(found.table(kinds)));
    changed.fire();
  }

  /** The user's choice where both versions have its columns, else the table's own key. */
  public Set<Integer> key() {
    if (before == null || after == null) {
      return Set.of();
    }
    return chosenKey != null && Keys.isUsable(chosenKey, before.schema(), after.schema())
        ? chosenKey
        : Keys.declared(before.schema(), after.schema());
  }

  public Optional<Set<Integer>> chosenKey() {
    return Optional.ofNullable(chosenKey);
  }

  public void matchBy(Set<Integer> key) {
    chosenKey = Set.copyOf(key);
    if (keyHandler != null) {
      keyHandler.accept(chosenKey);
    } else if (before != null && after != null) {
      show(before, after);
    }
  }

  public List<Field> keyCandidates() {
    return before == null || after == null
        ? List.of()
        : SharedColumn.between(before.schema(), after.schema()).stream()
            .map(SharedColumn::field)
            .toList();
  }

  /** A column that looks like a key, while there is none. */
  public Optional<Field> suggestion() {
    return before == null || after == null || !key().isEmpty()
        ? Optional.empty()
        : Keys.suggested(before.schema(), after.schema());
  }

  public String keyText() {
    return after == null || key().isEmpty()
        ? Texts.of("compare.noKey")
        : Texts.of("compare.key", Keys.names(key(), after.schema()));
  }

  public Optional<RowDiff> diff() {
    return Optional.ofNullable(diff);
  }

  public List<LoneColumn> loneColumns() {
    return lone;
  }

  public Job job() {
    return job;
  }

  /** Whether {@link #start} is waiting for the user. */
  public boolean isWaiting() {
    return waiting != null && diff == null && failure == null && !job.isRunning();
  }

  public String status() {

    if (diff != null) {
      return Texts.of(
          "compare.rowTally",
          diff.tally(),
          Words.number(diff.plan().filesToRead()),
          Words.count(diff.plan().filesInAll(), "file"));
    }
    return waiting != null && isWaiting()
        ? Texts.of("compare.much", Words.count(waiting.rowsToRead(), "row"))
        : "";
  }

  public Optional<VarveException> failure() {
    return Optional.ofNullable(failure);
  }

  public GridViewModel grid() {
    return grid;
  }

  public GridActions actions() {
    return actions;
  }

  public Signal changed() {
    return changed;
  }

  /** Frees the result. The grid is emptied first, so that it never shows another pair's rows. */
  public void close() {
    job.cancel();
    countingLone.cancel();
    actions.exporting().cancel();
    grid.show(Relation.of(new Schema(List.of(), Set.of()), List.of()));
    grid.close();
    diff().ifPresent(context.tasks()::close);
    diff = null;
    waiting = null;
    failure = null;
    lone = List.of();
  }

  private void fail(VarveException cause) {
    failure = cause;
    changed.fire();
  }
}
