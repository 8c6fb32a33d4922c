package dev.varve.views.shell;

import dev.varve.model.VarveException;
import dev.varve.model.format.ChoiceNeededException;
import dev.varve.model.format.Samples;
import dev.varve.model.format.Tables;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.console.ConsoleViewModel;
import dev.varve.views.journal.JournalViewModel;
import dev.varve.views.table.OpenTable;
import dev.varve.views.timeline.Timeline;
import dev.varve.views.welcome.Opener;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The open tables, and the ways of opening more. */
public final class ShellViewModel implements Opener {
  private final Context context;
  private final Path samplesFolder;
  private final List<Path> allowed;
  private final ObservableList<OpenTable> tables = FXCollections.observableArrayList();
  private final ObjectProperty<@Nullable OpenTable> current = new SimpleObjectProperty<>();
  private final ObservableList<ChoiceNeededException> questions =
      FXCollections.observableArrayList();
  private final Deque<Path> waiting = new ArrayDeque<>();
  private final List<String> failures = new ArrayList<>();
  private final ObjectProperty<@Nullable Sheet> journal = new SimpleObjectProperty<>();
  private final Job opening;
  private final ConsoleViewModel console;
  private final Job writingSamples;
  private @Nullable OpenTable firstOfBatch;

  /**
   * @param allowed folders outside the tables that they may read
   */
  public ShellViewModel(Context context, Path samplesFolder, List<Path> allowed) {
    this.context = context;
    this.samplesFolder = samplesFolder;
    this.allowed = allowed;
    context
        .viewpoint()
        .addListener((property, was, is) -> tables.forEach(OpenTable::viewpointChanged));
    this.opening = context.newJob();
    this.console = new ConsoleViewModel(tables, context);
    this.writingSamples = context.newJob();
    context
        .zoneProperty()
        .addListener((property, was, is) -> tables.forEach(OpenTable::zoneChanged));
  }

  public Context context() {
    return context;
  }

  /** One for all tables, since a query can name any of them. */
  public ConsoleViewModel console() {
    return console;
  }

  public ObservableValue<@Nullable Sheet> journal() {
    return journal;
  }

  public void showJournal() {
    journal.set(new JournalViewModel(() -> journal.set(null), context));
  }

  public ViewpointViewModel viewpoint() {
    return new ViewpointViewModel(context, tables);
  }

  public ObservableList<OpenTable> tables() {
    return tables;
  }

  public ObjectProperty<@Nullable OpenTable> current() {
    return current;
  }

  /** Paths that could mean several things, for the user to settle one by one. */
  public ObservableList<ChoiceNeededException> questions() {
    return questions;
  }

  public ObservableValue<Boolean> busy() {
    return opening.running().or(writingSamples.running());
  }

  /** Opens them in order, and shows the first that is a table. */
  @Override
  public void open(List<Path> paths) {
    waiting.addAll(paths);
    if (!opening.isRunning()) {
      failures.clear();
      firstOfBatch = null;
      context.notice().set(null);
      openNext();
    }
  }

  @Override
  public void chooseFolder() {
    context.host().chooseFolder().ifPresent(folder -> open(List.of(folder)));
  }

  @Override
  public void openSamples() {
    if (!writingSamples.isRunning()) {
      writingSamples.start(
          progress -> Samples.write(samplesFolder, Instant.now()), this::open, context::report);
    }
  }

  /** Answers the first question; an empty list dismisses it. */
  public void answer(List<Path> chosen) {
    questions.remove(0);
    open(chosen);
  }

  public void close(OpenTable table) {
    int index = tables.indexOf(table);
    boolean wasCurrent = table.equals(current.get());
    tables.remove(table);
    table.close();
    if (tables.isEmpty()) {
      console.clear();
    }
    if (wasCurrent) {
      current.set(tables.isEmpty() ? null : tables.get(Math.min(index, tables.size() - 1)));
    }
  }

  /** Looks for new commits on the table in view. */
  public void poll() {
    Optional.ofNullable(current.get()).ifPresent(OpenTable::poll);
  }

  private void openNext() {
    Path path = waiting.poll();
    if (path != null) {
      opening.start(
          progress -> new Timeline(Tables.open(path, allowed)), this::opened, this::failed);
    }
  }

  private void opened(Timeline timeline) {
    Path address = timeline.table().info().address();
    OpenTable table =
        tables.stream()
            .filter(open -> open.table().info().address().equals(address))
            .findFirst()
            .orElseGet(() -> new OpenTable(timeline, context));
    if (!tables.contains(table)) {
      tables.add(table);
    }
    if (firstOfBatch == null) {
      firstOfBatch = table;
      current.set(table);
    }
    context.preferences().opened(address);
    openNext();
  }

  private void failed(VarveException failure) {
    if (failure instanceof ChoiceNeededException question) {
      questions.add(question);
    } else {
      failures.add(failure.problem());
      context.report(new VarveException(String.join("\n", failures), failure.remedy(), failure));
    }
    openNext();
  }
}
