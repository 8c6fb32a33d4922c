package dev.varve.views.console;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.varve.model.Times;
import dev.varve.model.VarveException;
import dev.varve.model.Words;
import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.scan.Relation;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.model.ops.repair.InsertRequest;
import dev.varve.model.query.sql.Completion;
import dev.varve.model.query.sql.Keywords;
import dev.varve.model.query.sql.Outcome;
import dev.varve.model.query.sql.Script;
import dev.varve.model.query.sql.Session;
import dev.varve.model.query.sql.SqlSettings;
import dev.varve.model.query.sql.Statement;
import dev.varve.model.query.syntax.SqlException;
import dev.varve.model.types.Schema;
import dev.varve.views.commit.CommitViewModel;
import dev.varve.views.commit.RollbackViewModel;
import dev.varve.views.commit.WriteViewModel;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Signal;
import dev.varve.views.common.Texts;
import dev.varve.views.grid.GridActions;
import dev.varve.views.grid.GridViewModel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * Runs a script one statement at a time. At a write it opens the preview, and goes on once that is
 * confirmed.
 */
public final class ConsoleViewModel {
  private static final int MOST_REMEMBERED = 50;
  private static final Relation NOTHING = Relation.of(new Schema(List.of(), Set.of()), List.of());

  private final List<? extends CommitViewModel.Owner> tables;
  private final Context context;
  private final Job job;
  private final GridViewModel grid;
  private final GridActions actions;
  private final StringProperty text = new SimpleStringProperty("");
  private final ObjectProperty<@Nullable Sheet> sheet = new SimpleObjectProperty<>();
  private final Signal changed = new Signal();
  private final List<String> history = new ArrayList<>();
  private final Deque<Statement> waiting = new ArrayDeque<>();
  private SqlSettings settings = SqlSettings.DEFAULT;
  private String script = "";
  private String status = "";
  private Outcome.@Nullable Result result;
  private @Nullable VarveException failure;

  public ConsoleViewModel(List<? extends CommitViewModel.Owner> tables, Context context) {
    this.tables = tables;
    this.context = context;
    this.job = context.newJob();
    this.grid = new GridViewModel(context);
    this.actions = new GridActions(grid, () -> "query");
    context.viewpoint().addListener((property, was, is) -> changed.fire());
    context
        .zoneProperty()
        .addListener(
            (property, was, is) -> {
              grid.zoneChanged();
              changed.fire();
            });
  }

  public StringProperty text() {
    return text;
  }

  public Signal changed() {
    return changed;
  }

  public Job job() {
    return job;
  }

  public GridViewModel grid() {
    return grid;
  }

  public GridActions actions() {
    return actions;
  }

  public ObservableValue<@Nullable Sheet> sheet() {
    return sheet;
  }

  public boolean hasResult() {
    return result != null;
  }

  public String status() {
    return status;
  }

  /** What was run, newest first. It lasts until Varve ends. */
  public List<String> history() {
    return Collections.unmodifiableList(history);
  }

  public Optional<VarveException> failure() {
    return Optional.ofNullable(failure);
  }

  public Optional<String> error() {
    return Optional.ofNullable(failure)
        .map(
            cause ->
                (cause instanceof SqlException wrong ? wrong.lineAndColumn(script) + ": " : "")
                    + cause.getMessage());
  }

  /** The place of the error, for as long as the text there is what was run. */
  public Optional<SqlException> mistake() {
    return failure instanceof SqlException wrong
            && text.get()
                .regionMatches(wrong.start(), script, wrong.start(), wrong.end() - wrong.start())
        ? Optional.of(wrong)
        : Optional.empty();
  }

  /** Which state a table without a clause is read in. */
  public String inForce() {
    Viewpoint viewpoint = context.viewpoint().get();
    return Texts.of(
            "console.inForce",
            viewpoint.asOf() == null
                ? Texts.of("console.now", viewpoint.branch())
                : Texts.of(
                    "viewpoint.frozen",
                    viewpoint.branch(),
                    Times.full(viewpoint.asOf(), context.zone())))
        + settings.pinText().map(pin -> " " + Texts.of("console.pinned", pin)).orElse("");
  }

  public String nameOf(Table table) {
    return Session.named(openTables()).entrySet().stream()
        .filter(named -> named.getValue().equals(table))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(table.info().name());
  }

  public Completion complete(int caret) {
    return Completion.at(text.get(), caret, session());
  }

  /** Something to start from, in an empty editor. */
  public void suggest(Table table) {
    if (text.get().isEmpty()) {
      text.set("SELECT * FROM " + Keywords.spellTable(nameOf(table)) + " LIMIT 100");
    }
  }

  /** Adds a statement after what the user has typed, which is never thrown away. */
  public void append(String sql) {
    String typed = text.get().strip();
    text.set(
        typed.isEmpty() || history.contains(typed)
            ? sql
            : typed + (typed.endsWith(";") ? "" : "\n;") + "\n\n" + sql);
  }

  /** Runs this part of the text, or all of it if the part is empty. */
  public void run(int start, int end) {
    String all = text.get();
    // Blanked rather than cut off, so that the place of an error is one in the editor.
    String chosen =
        start == end
            ? all
            : all.substring(0, start).replaceAll("[^\\n]", " ") + all.substring(start, end);
    if (chosen.isBlank()) {
      return;
    }
    history.remove(chosen.strip());
    history.add(0, chosen.strip());
    history.subList(Math.min(history.size(), MOST_REMEMBERED), history.size()).clear();
    clear();
    script = chosen;
    job.start(
        progress -> Script.parse(chosen),
        statements -> {
          waiting.addAll(statements);
          next();
        },
        this::fail);
    changed.fire();
  }

  public void cancel() {
    if (job.isRunning()) {
      stop(Texts.of("console.cancelled"));
    }
  }

  /**
   * Stops, and frees the result. The grid is emptied first, so that it never shows another query's
   * rows.
   */
  public void clear() {
    actions.exporting().cancel();
    grid.showAfresh(NOTHING);
    grid.close();
    Optional.ofNullable(result).ifPresent(context.tasks()::close);
    result = null;
    failure = null;
    stop("");
  }

  private Session session() {
    return new Session(
        Session.named(openTables()), settings.with(context.viewpoint().get()), context.zone());
  }

  private List<Table> openTables() {
    return tables.stream().map(CommitViewModel.Owner::table).toList();
  }

  private void next() {
    Statement statement = waiting.poll();
    if (statement != null) {
      Session session = session();
      job.start(progress -> session.run(statement, progress), this::take, this::fail);
    }
    changed.fire();
  }

  private void take(Outcome outcome) {
    if (outcome instanceof Outcome.Insert write) {
      ownerOf(write.table())
          .ifPresent(
              owner ->
                  sheet.set(new WriteViewModel(new InsertRequest(write.query()), owner, context)));
      return;
    }
    if (outcome instanceof Outcome.Rollback rollback) {
      ownerOf(rollback.table())
          .ifPresent(owner -> sheet.set(new RollbackViewModel(rollback.request(), owner, context)));
      return;
    }
    if (outcome instanceof Outcome.Changed set) {
      settings = set.settings();
      context.viewpoint().set(settings.viewpoint());
      status = Texts.of("console.done");
    } else if (outcome instanceof Outcome.Result rows && waiting.isEmpty()) {
      result = rows;
      grid.showAfresh(rows.rows());
      status =
          Stream.concat(
                  Stream.of(Words.count(rows.rows().size(), "row") + "."), rows.notes().stream())
              .collect(joining(" "));
    } else {
      context.tasks().close((Outcome.Result) outcome);
    }
    next();
  }

  private Optional<CommitViewModel.Owner> ownerOf(Table table) {
    Optional<CommitViewModel.Owner> owner =
        tables.stream()
            .filter(open -> open.table().info().address().equals(table.info().address()))
            .findFirst()
            .map(Target::new);
    if (owner.isEmpty()) {
      stop(Texts.of("console.notWritten"));
    }
    return owner;
  }

  private void fail(VarveException cause) {
    failure = cause;
    stop("");
  }

  private void stop(String why) {
    job.cancel();
    waiting.clear();
    status = why;
    changed.fire();
  }

  /** The table that a statement writes to, whose dialog belongs to the console. */
  private final class Target implements CommitViewModel.Owner {
    private final CommitViewModel.Owner open;

    Target(CommitViewModel.Owner open) {
      this.open = open;
    }

    @Override
    public Table table() {
      return open.table();
    }

    @Override
    public void showLatest(String branch) {
      open.showLatest(branch);
    }

    @Override
    public Optional<Set<Integer>> chosenKey() {
      return open.chosenKey();
    }

    @Override
    public void undo(String branch) {
      waiting.clear();
      sheet.set(new RollbackViewModel(RollbackRequest.undo().on(branch), this, context));
    }

    @Override
    public void closeSheet() {
      CommitViewModel<?> write = (CommitViewModel<?>) requireNonNull(sheet.get());
      sheet.set(null);
      if (write.stage() == CommitViewModel.Stage.DONE) {
        status = Texts.of("console.written", write.result().orElseThrow().snapshot());
        next();
      } else {
        write
            .failure()
            .filter(unused -> write.stage() == CommitViewModel.Stage.FAILED)
            .ifPresentOrElse(
                ConsoleViewModel.this::fail, () -> stop(Texts.of("console.notWritten")));
      }
    }
  }
}
