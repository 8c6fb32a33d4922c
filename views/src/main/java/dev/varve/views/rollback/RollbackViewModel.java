package dev.varve.views.rollback;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.varve.model.VarveException;
import dev.varve.model.commit.Check;
import dev.varve.model.commit.CommitOptions;
import dev.varve.model.commit.CommitResult;
import dev.varve.model.commit.Consent;
import dev.varve.model.commit.OutcomeUnknownException;
import dev.varve.model.commit.PartlyWrittenException;
import dev.varve.model.rollback.RollbackPlan;
import dev.varve.model.rollback.RollbackPreview;
import dev.varve.model.rollback.RollbackRequest;
import dev.varve.model.table.Table;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Takes one rollback from its preview to its result. Only {@link #confirm} writes. */
public final class RollbackViewModel implements Sheet {
  public enum Stage {
    PLANNING,
    PREVIEW,
    WRITING,
    DONE,
    FAILED
  }

  /** The open table that the rollback belongs to. */
  public interface Owner {
    Table table();

    /** Shows the branch as it is on disk now. */
    void showLatest(String branch);

    /** The key that the user chose when comparing, if any. */
    Optional<Set<Integer>> chosenKey();

    void undo(String branch);

    void closeSheet();
  }

  private static final int DEFAULT_KEEP_DAYS = 7;

  private final Owner owner;
  private final Context context;
  private final Job job;
  private final CostViewModel cost;
  private final Signal changed = new Signal();
  private final StringProperty reason = new SimpleStringProperty("");
  private final BooleanProperty keep = new SimpleBooleanProperty(true);
  private final IntegerProperty keepDays = new SimpleIntegerProperty(DEFAULT_KEEP_DAYS);
  private final Set<Consent> offered = EnumSet.noneOf(Consent.class);
  private RollbackRequest request;
  private Stage stage = Stage.PLANNING;
  private @Nullable RollbackPlan plan;
  private @Nullable CommitResult result;
  private @Nullable VarveException failure;

  public RollbackViewModel(RollbackRequest request, Owner owner, Context context) {
    this.request = request.in(context.zone());
    this.owner = owner;
    this.context = context;
    this.job = context.newJob();
    this.cost = new CostViewModel(context, () -> owner.table().info().name());
    owner.chosenKey().ifPresent(cost.rows()::matchBy);
    refresh();
  }

  public Signal changed() {
    return changed;
  }

  public CostViewModel cost() {
    return cost;
  }

  public Stage stage() {
    return stage;
  }

  public RollbackRequest request() {
    return request;
  }

  public Table table() {
    return owner.table();
  }

  /** While a new one is being made, the one before. */
  public Optional<RollbackPreview> preview() {
    return Optional.ofNullable(plan).map(RollbackPlan::preview);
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

  /** What the user could vouch for, or already has. */
  public Set<Consent> offeredConsents() {
    return Collections.unmodifiableSet(offered);
  }

  public boolean isTimeFrozen() {
    return context.viewpoint().get().asOf() != null;
  }

  public boolean canConfirm() {
    return stage == Stage.PREVIEW
        && !cost.exporting().isRunning()
        && preview().filter(preview -> preview.refusals().isEmpty()).isPresent();
  }

  public void setConsent(Consent consent, boolean given) {
    request =
        request.with(
            Stream.concat(request.consents().stream(), Stream.of(consent))
                .filter(other -> given || other != consent)
                .collect(toSet()));
    refresh();
  }

  public void setBranch(String branch) {
    if (!branch.equals(request.branch())) {
      request = request.on(branch);
      refresh();
    }
  }

  /** Makes the preview anew, from the table as it is on disk now. */
  public void refresh() {
    if (stage == Stage.WRITING) {
      return;
    }
    Table known = owner.table();
    RollbackRequest asked = request;
    enter(Stage.PLANNING);
    job.start(
        progress -> {
          Table fresh = known.newer().orElse(known);
          return Map.entry(fresh, fresh.planRollback(asked, progress));
        },
        made -> {
          RollbackPlan planned = made.getValue();
          plan = planned;
          cost.show(made.getKey(), planned.preview().route());
          planned.preview().refusals().stream()
              .map(Check.Refusal::liftedBy)
              .filter(Objects::nonNull)
              .forEach(offered::add);
          enter(Stage.PREVIEW);
        },
        this::fail);
  }

  public void confirm() {
    if (!canConfirm()) {
      return;
    }
    RollbackPlan confirmed = requireNonNull(plan);
    CommitOptions options = options();
    enter(Stage.WRITING);
    job.start(
        progress -> confirmed.commit(options),
        written -> {
          result = written;
          owner.showLatest(request.branch());
          enter(Stage.DONE);
        },
        this::fail);
  }

  public void undo() {
    owner.undo(request.branch());
  }

  /** A write that has begun is seen through, so that the user learns how it ended. */
  public void close() {
    if (stage != Stage.WRITING) {
      job.cancel();
      cost.exporting().cancel();
      cost.close();
      owner.closeSheet();
    }
  }

  public void copyAsCommand() {
    preview()
        .ifPresent(
            preview -> {
              context
                  .host()
                  .copy(RollbackCommandLine.of(table().info(), request, preview, options()));
              context.tell(Texts.of("rollback.copied"));
            });
  }

  private CommitOptions options() {
    return new CommitOptions(
        reason.get(),
        keep.get() && preview().filter(RollbackPreview::canKeep).isPresent() ? keepDays.get() : 0);
  }

  private void fail(VarveException cause) {
    if (cause instanceof PartlyWrittenException || cause instanceof OutcomeUnknownException) {
      owner.showLatest(request.branch());
    }
    failure = cause;
    plan = null;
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
