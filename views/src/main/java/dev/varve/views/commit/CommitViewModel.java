package dev.varve.views.commit;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Progress;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.TableInfo;
import dev.varve.model.api.write.Check;
import dev.varve.model.api.write.CommitOptions;
import dev.varve.model.api.write.CommitResult;
import dev.varve.model.api.write.Consent;
import dev.varve.model.api.write.OutcomeUnknownException;
import dev.varve.model.api.write.PartlyWrittenException;
import dev.varve.model.api.write.Plan;
import dev.varve.model.api.write.Preview;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Takes one write from its preview to its result. Only {@link #confirm} writes. */
public abstract class CommitViewModel<P extends Preview> implements Sheet {
  public enum Stage {
    PLANNING,
    PREVIEW,
    WRITING,
    DONE,
    FAILED
  }

  /** The open table that the write belongs to. */
  public interface Owner {
    Table table();

    /** Shows the branch as it is on disk now. */
    void showLatest(String branch);

    /** The key that the user chose when comparing, if any. */
    Optional<Set<Integer>> chosenKey();

    void undo(String branch);

    void closeSheet();
  }

  /** Runs off the window's thread, so it holds all that it needs. */
  interface Planner<P extends Preview> {
    Plan<P> plan(Table table, Set<Consent> consents, Progress progress);
  }

  private record Planned<P extends Preview>(Table table, Plan<P> plan) implements AutoCloseable {
    @Override
    public void close() {
      plan.close();
    }
  }

  private static final int DEFAULT_KEEP_DAYS = 7;

  final Context context;
  private final Owner owner;
  private final Job job;
  private final CostViewModel cost;
  private final Signal changed = new Signal();
  private final StringProperty reason = new SimpleStringProperty("");
  private final BooleanProperty keep = new SimpleBooleanProperty();
  private final IntegerProperty keepDays = new SimpleIntegerProperty(DEFAULT_KEEP_DAYS);
  private final Consents consents = new Consents(this::refresh);
  private Stage stage = Stage.PLANNING;
  private Progress writing = new Progress();
  private @Nullable Plan<P> plan;
  private @Nullable CommitResult result;
  private @Nullable VarveException failure;

  CommitViewModel(Owner owner, Context context) {
    this.owner = owner;
    this.context = context;
    this.job = context.newJob();
    this.cost = new CostViewModel(context, () -> owner.table().info().name());
  }

  public abstract String branch();

  public abstract String title();

  public abstract String subtitle();

  /** The words on the button that writes. */
  public abstract String action();

  /** The arguments that make the command do the same, if it can. */
  abstract Optional<List<String>> command(P preview);

  abstract Planner<P> planner();

  abstract void showCost(Table table, P preview);

  public Signal changed() {
    return changed;
  }

  public CostViewModel cost() {
    return cost;
  }

  public Stage stage() {
    return stage;
  }

  public Table table() {
    return owner.table();
  }

  /** While a new one is being made, the one before. */
  public Optional<P> preview() {
    return Optional.ofNullable(plan).map(Plan::preview);
  }

  public Optional<CommitResult> result() {
    return Optional.ofNullable(result);
  }

  public Optional<VarveException> failure() {
    return Optional.ofNullable(failure);
  }

  public StringProperty reason() {
    return reason;
  }

  public BooleanProperty keep() {
    return keep;
  }

  public IntegerProperty keepDays() {
    return keepDays;
  }

  public Consents consents() {
    return consents;
  }

  /** Whether the preview must say that the freeze does not apply, and does not yet. */
  public boolean isTimeFrozen() {
    return context.viewpoint().get().asOf() != null;
  }

  public boolean canConfirm() {
    return stage == Stage.PREVIEW
        && !cost.exporting().isRunning()
        && preview().filter(preview -> preview.refusals().isEmpty()).isPresent();
  }

  /** "4 checks passed", for where the checks themselves are out of view. */
  public String verdict() {
    return preview()
        .filter(unused -> stage == Stage.PREVIEW)
        .map(
            preview ->
                !preview.refusals().isEmpty()
                    ? Texts.of("rollback.refused")
                    : Texts.of(
                        preview.warnings().isEmpty()
                            ? "rollback.passed"
                            : "rollback.passedButWarned",
                        Words.count(
                            preview.checks().stream()
                                .filter(Check.Passed.class::isInstance)
                                .count(),
                            "check")))
        .orElse("");
  }

  public boolean canUndo() {
    return stage == Stage.DONE;
  }

  /** Makes the preview anew, from the table as it is on disk now. */
  public final void refresh() {
    if (stage == Stage.WRITING) {
      return;
    }
    Table known = owner.table();
    Planner<P> planner = planner();
    Set<Consent> given = consents.given();
    enter(Stage.PLANNING);
    job.start(
        progress -> {
          Table fresh = known.newer().orElse(known);
          return new Planned<>(fresh, planner.plan(fresh, given, progress));
        },
        made -> {
          dropPlan();
          plan = made.plan();
          showCost(made.table(), made.plan().preview());
          consents.offerFor(made.plan().preview().checks());
          enter(Stage.PREVIEW);
        },
        this::fail);
  }

  public void confirm() {
    if (!canConfirm()) {
      return;
    }
    Plan<P> confirmed = requireNonNull(plan);
    CommitOptions options = options();
    // Not the job's own progress: cancelling that would drop the answer, and the user needs it.
    Progress stop = new Progress();
    writing = stop;
    enter(Stage.WRITING);
    TableInfo table = table().info();
    job.start(
        progress -> context.journal().commit(table, confirmed, options, stop),
        written -> {
          result = written;
          owner.showLatest(branch());
          enter(Stage.DONE);
        },
        this::fail);
  }

  public void undo() {
    release();
    owner.undo(branch());
  }

  /** A write that has begun is asked to stop, and the dialog stays to say how it ended. */
  public void close() {
    if (stage == Stage.WRITING) {
      writing.cancel();
    } else {
      release();
      owner.closeSheet();
    }
  }

  public boolean hasCommand() {
    return preview().flatMap(this::command).isPresent();
  }

  public void copyAsCommand() {
    preview()
        .ifPresent(
            preview ->
                command(preview)
                    .ifPresent(
                        words -> {
                          context
                              .host()
                              .copy(
                                  ShellCommand.of(
                                      words,
                                      branch(),
                                      consents.given(),
                                      options(),
                                      preview.state()));
                          context.tell(Texts.of("rollback.copied"));
                        }));
  }

  /** "sales.orders (main)". */
  final String target() {
    return table().info().title() + " (" + branch() + ")";
  }

  private CommitOptions options() {
    return new CommitOptions(
        reason.get(),
        keep.get() && preview().filter(Preview::canKeep).isPresent() ? keepDays.get() : 0);
  }

  private void release() {
    job.cancel();
    cost.exporting().cancel();
    cost.close();
    dropPlan();
  }

  private void dropPlan() {
    Optional.ofNullable(plan).ifPresent(context.tasks()::close);
    plan = null;
  }

  private void fail(VarveException cause) {
    if (cause instanceof PartlyWrittenException || cause instanceof OutcomeUnknownException) {
      owner.showLatest(branch());
    }
    failure = cause;
    dropPlan();
    enter(Stage.FAILED);
  }

  private void enter(Stage next) {
    stage = next;
    if (next != Stage.PREVIEW) {
      cost.close();
    }
    changed.fire();
  }
}
