package dev.varve.views.find;

import static java.util.Objects.requireNonNull;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.table.SnapshotId;
import dev.varve.model.ops.find.ColumnFigure;
import dev.varve.model.ops.find.Matches;
import dev.varve.model.ops.find.Measure;
import dev.varve.model.ops.find.Reading;
import dev.varve.model.ops.find.Trace;
import dev.varve.model.query.duckdb.QueryException;
import dev.varve.model.query.rows.Filter;
import dev.varve.model.types.DataType;
import dev.varve.model.types.Field;
import dev.varve.model.types.Schema;
import dev.varve.model.types.ValueText;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import dev.varve.views.timeline.Plot;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.TimelineViewModel;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Plots a figure on the timeline, and points at the commit that turned it. */
public final class FindViewModel {
  /** What can be done about a turn. */
  public interface Owner {
    void compare(Snapshot before, Snapshot after);

    void previewRollback(Snapshot target, String branch);
  }

  /**
   * @param subject the figure in a sentence, such as "Matching rows"
   */
  private record Question(
      String subject,
      String chartLabel,
      boolean isCount,
      String boundSign,
      Function<Table, Measure> measure) {}

  private final TimelineViewModel timeline;
  private final Owner owner;
  private final Context context;
  private final Job job;
  private final Signal changed = new Signal();
  private final StringProperty condition = new SimpleStringProperty("");
  private boolean open;
  private String branch = Ref.MAIN;
  private @Nullable Question question;
  private @Nullable Table asked;
  private @Nullable Trace trace;
  private @Nullable VarveException failure;

  public FindViewModel(TimelineViewModel timeline, Owner owner, Context context) {
    this.timeline = timeline;
    this.owner = owner;
    this.context = context;
    this.job = context.newJob();
    timeline
        .moved()
        .listen(
            () -> {
              if (question != null
                  && !job.isRunning()
                  && !timeline.timeline().table().equals(asked)) {
                run(question);
              }
              changed.fire();
            });
  }

  public void open() {
    open = true;
    changed.fire();
  }

  public void close() {
    open = false;
    cancel();
  }

  public void cancel() {
    job.cancel();
    question = null;
    show(null, null);
  }

  /** Finds the typed condition, in the names of the snapshot in view or of any other. */
  public void findTyped() {
    String text = condition.get();
    if (text.isBlank()) {
      cancel();
      return;
    }
    Stop here = here();
    Schema schema = timeline.timeline().table().resolve(here.selector()).schema();
    ZoneId zone = context.zone();
    ask(
        new Question(
            Texts.of("find.matches"),
            Texts.of("find.matchesChart"),
            true,
            "",
            table -> {
              try {
                return new Matches(Filter.parse(text, schema), zone);
              } catch (QueryException notHere) {
                return new Matches(Matches.parse(text, table, here.branch()), zone);
              }
            }));
  }

  public void find(String sql) {
    condition.set(sql);
    findTyped();
  }

  public void follow(Field column, ColumnFigure figure) {
    condition.set("");
    ask(
        new Question(
            Texts.of("find.figureOf", nameOf(figure), column.name()),
            figure.name().toLowerCase(Locale.ROOT),
            figure.isCount(),
            figure == ColumnFigure.MIN ? "≥ " : "≤ ",
            table -> figure.of(column)));
  }

  public static String nameOf(ColumnFigure figure) {
    return switch (figure) {
      case NULLS -> Texts.of("find.nulls");
      case MIN -> Texts.of("find.min");
      case MAX -> Texts.of("find.max");
      case SUM -> Texts.of("find.sum");
      case DUPLICATES -> Texts.of("find.duplicates");
    };
  }

  /**
   * The start of the run that reaches the slider; else the largest step up to it; else the first
   * match after it.
   */
  public Optional<Trace.Turn> turn() {
    Snapshot here = here().snapshot();
    if (trace == null
        || question == null
        || here == null
        || !trace.readings().containsKey(here.id())) {
      return Optional.empty();
    }
    Trace measured = trace;
    Optional<Trace.Turn> run =
        question.isCount() ? measured.startOfRun(here.id()) : Optional.empty();
    return isRunStartUnknown(measured, here)
        ? Optional.empty()
        : run.filter(turn -> turn.before() != null)
            .or(() -> measured.largestStep(here.id()))
            .or(() -> laterAppearance(measured, here));
  }

  /** "Matching rows: 412 here. They appeared in 517929… · 11 Mar 09:00." */
  public String verdict() {
    if (failure != null) {
      return failure.problem() + " " + failure.remedy();
    }
    Snapshot here = here().snapshot();
    if (trace == null || question == null || here == null) {
      return "";
    }
    if (!trace.readings().containsKey(here.id())) {
      return Texts.of("find.otherBranch", branch);
    }
    Trace measured = trace;
    Question about = question;
    String value = Texts.of("find.here", about.subject(), text(measured.at(here), about));
    return measured.at(here).gap() != null
        ? value
        : value
            + " "
            + turn()
                .map(turn -> describe(turn, measured, about))
                .orElseGet(
                    () ->
                        isRunStartUnknown(measured, here)
                            ? Texts.of("find.unknownStart")
                            : Texts.of("find.noTurn"));
  }

  public void compareWithBefore() {
    turn().ifPresent(turn -> owner.compare(requireNonNull(turn.before()), turn.at()));
  }

  public void rollBackToBefore() {
    turn().ifPresent(turn -> owner.previewRollback(requireNonNull(turn.before()), branch));
  }

  public boolean hasFailed() {
    return failure != null;
  }

  public boolean isOpen() {
    return open;
  }

  public StringProperty condition() {
    return condition;
  }

  public Job job() {
    return job;
  }

  public Signal changed() {
    return changed;
  }

  private Optional<Trace.Turn> laterAppearance(Trace measured, Snapshot here) {
    return measured
        .firstPositive()
        .filter(
            first ->
                requireNonNull(question).isCount()
                    && !measured.at(here).isPositive()
                    && measured.at(here).gap() == null)
        .flatMap(measured::startOfRun)
        .filter(turn -> turn.before() != null && !measured.followsUnreadable(turn.at()));
  }

  private boolean isRunStartUnknown(Trace measured, Snapshot here) {
    return question != null
        && question.isCount()
        && measured
            .startOfRun(here.id())
            .filter(turn -> measured.followsUnreadable(turn.at()))
            .isPresent();
  }

  private Stop here() {
    return timeline.stop(Handle.VIEW);
  }

  private String describe(Trace.Turn turn, Trace measured, Question about) {
    String where = turn.at().id().brief() + " · " + Times.brief(turn.at().time(), context.zone());
    Reading before = measured.at(requireNonNull(turn.before()));
    boolean isLater =
        measured.history().indexOf(turn.at().id())
            > measured.history().indexOf(requireNonNull(here().snapshot()).id());
    boolean crossesZero =
        about.isCount() && !(before.isPositive() && measured.at(turn.at()).isPositive());
    String wording = isLater ? "find.later" : crossesZero ? "find.turned" : "find.step";
    return Texts.of(wording, text(before, about), text(measured.at(turn.at()), about), where);
  }

  private String text(Reading reading, Question about) {
    Object value = reading.value();
    if (value == null) {
      return reading.gap() == null ? Texts.of("find.noValue") : "“" + reading.gap() + "”";
    }
    return (reading.isBound() ? about.boundSign() : "")
        + (about.isCount()
            ? Words.number((Long) value)
            : ValueText.line(
                new DataType.Simple("figure", DataType.Kind.UNKNOWN), value, context.zone()));
  }

  private void ask(Question next) {
    branch = here().branch();
    open = true;
    question = next;
    show(null, null);
    run(next);
  }

  private void run(Question next) {
    Table table = timeline.timeline().table();
    String on = branch;
    asked = table;
    job.start(
        progress -> {
          Table whole = table.whole();
          return Trace.of(whole, on, next.measure().apply(whole), progress);
        },
        found -> show(found, null),
        cause -> show(null, cause));
  }

  private void show(@Nullable Trace found, @Nullable VarveException cause) {
    trace = found;
    failure = cause;
    timeline.setPlot(found == null || question == null ? null : plot(found, question));
    changed.fire();
  }

  private Plot plot(Trace found, Question about) {
    Map<SnapshotId, String> texts = new HashMap<>();
    found
        .readings()
        .forEach((id, reading) -> texts.put(id, about.subject() + ": " + text(reading, about)));
    Map<SnapshotId, Boolean> turns =
        about.isCount()
            ? found.appearancesAndDisappearances().stream()
                .collect(
                    Collectors.toMap(Snapshot::id, snapshot -> found.at(snapshot).isPositive()))
            : Map.of();
    return new Plot(about.chartLabel(), found.heights(), texts, turns);
  }
}
