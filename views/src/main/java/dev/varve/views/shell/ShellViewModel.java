package dev.varve.views.shell;

import dev.varve.model.VarveException;
import dev.varve.model.api.ChoiceNeededException;
import dev.varve.model.catalog.NearbyCatalog;
import dev.varve.model.ops.sample.Samples;
import dev.varve.views.catalog.CatalogsViewModel;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.console.ConsoleViewModel;
import dev.varve.views.journal.JournalViewModel;
import dev.varve.views.table.OpenTable;
import dev.varve.views.timeline.Timeline;
import dev.varve.views.welcome.Opener;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The open tables, and the ways of opening more. */
public final class ShellViewModel implements Opener {
  /** A request can cost money, and a listing of a large table takes many. */
  private static final Duration REMOTE_POLL_PERIOD = Duration.ofSeconds(30);

  private final Context context;
  private final Path samplesFolder;
  private final List<Path> allowed;
  private final ObservableList<OpenTable> tables = FXCollections.observableArrayList();
  private final ObjectProperty<@Nullable OpenTable> current = new SimpleObjectProperty<>();
  private final ObservableList<ChoiceNeededException> questions =
      FXCollections.observableArrayList();
  private final Deque<String> waiting = new ArrayDeque<>();
  private final List<String> failures = new ArrayList<>();
  private final ObjectProperty<@Nullable Sheet> sheet = new SimpleObjectProperty<>();
  private final Job opening;
  private final Job writingSamples;
  private final ConsoleViewModel console;
  private final CatalogsViewModel catalogs;
  private List<String> toShow = List.of();
  private String lastInView = "";
  private Instant lastRemotePoll = Instant.now();

  /**
   * @param allowed folders outside the tables that they may read
   */
  public ShellViewModel(Context context, Path samplesFolder, List<Path> allowed) {
    this.context = context;
    this.samplesFolder = samplesFolder;
    this.allowed = allowed;
    this.opening = context.newJob();
    this.writingSamples = context.newJob();
    this.console = new ConsoleViewModel(tables, context);
    this.catalogs = new CatalogsViewModel(address -> open(List.of(address)), sheet, context);
    context
        .viewpoint()
        .addListener((property, was, is) -> tables.forEach(OpenTable::viewpointChanged));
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

  public CatalogsViewModel catalogs() {
    return catalogs;
  }

  /** The dialog that is open and belongs to no table, if one is. */
  public ObservableValue<@Nullable Sheet> sheet() {
    return sheet;
  }

  public void showJournal() {
    sheet.set(new JournalViewModel(this::closeSheet, context));
  }

  public void showHelp() {
    sheet.set(new Help(context.log(), this::closeSheet));
  }

  @Override
  public void askForAddress() {
    sheet.set(
        new AddressPrompt(
            typed -> {
              closeSheet();
              open(typed);
            }));
  }

  @Override
  public void connect() {
    catalogs.connect();
  }

  public ViewpointViewModel viewpoint() {
    return new ViewpointViewModel(context, tables);
  }

  public ObservableList<OpenTable> tables() {
    return tables;
  }

  /** Of the tables that are open, and of those that still wait to be. */
  public List<String> addresses() {
    return Stream.concat(tables.stream().map(OpenTable::address), waiting.stream())
        .distinct()
        .toList();
  }

  public ObjectProperty<@Nullable OpenTable> current() {
    return current;
  }

  /** Addresses that could mean several things, for the user to settle one by one. */
  public ObservableList<ChoiceNeededException> questions() {
    return questions;
  }

  public ObservableValue<Boolean> busy() {
    return opening.running().or(writingSamples.running());
  }

  /** Opens them in order, and shows the first that is a table. */
  @Override
  public void open(List<String> addresses) {
    waiting.addAll(addresses);
    toShow = addresses;
    if (!opening.isRunning()) {
      failures.clear();
      context.notice().set(null);
      openNext();
    }
  }

  /** Opens the tables of the last run, and shows the one that was in view. */
  public void reopen(List<String> addresses, String inView) {
    lastInView = inView;
    open(addresses);
  }

  /** For a server that does not answer. */
  public void cancelOpening() {
    waiting.clear();
    opening.cancel();
  }

  @Override
  public void chooseFolder() {
    context.host().chooseFolder().ifPresent(folder -> open(List.of(folder.toString())));
  }

  @Override
  public void openSamples() {
    if (!writingSamples.isRunning()) {
      writingSamples.start(
          progress ->
              Samples.write(samplesFolder, Instant.now()).stream().map(Path::toString).toList(),
          this::open,
          context::report);
    }
  }

  /** Answers the first question; an empty list dismisses it. */
  public void answer(List<String> chosen) {
    questions.remove(0);
    open(chosen);
  }

  /** Opens the table again through the catalog beside its folder, and closes the folder. */
  public void goThrough(NearbyCatalog catalog, OpenTable folder) {
    catalogs.connect(
        catalog,
        connection -> {
          close(folder);
          open(List.of(connection.addressOf(catalog.table())));
        });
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

  /** Shows the next or the previous table. */
  public void cycle(int steps) {
    if (!tables.isEmpty()) {
      current.set(tables.get(Math.floorMod(tables.indexOf(current.get()) + steps, tables.size())));
    }
  }

  /** Looks for new commits on the table in view; on a server, only now and then. */
  public void poll() {
    OpenTable table = current.get();
    if (table == null) {
      return;
    }
    if (table.table().info().isRemote()) {
      if (Instant.now().isBefore(lastRemotePoll.plus(REMOTE_POLL_PERIOD))) {
        return;
      }
      lastRemotePoll = Instant.now();
    }
    table.poll();
  }

  private void closeSheet() {
    sheet.set(null);
  }

  private void openNext() {
    String address = waiting.peek();
    if (address != null) {
      // A frozen time can lie anywhere in the history.
      boolean recentFirst = context.viewpoint().get().asOf() == null;
      opening.start(
          progress -> new Timeline(context.catalogs().open(address, allowed, recentFirst)),
          this::opened,
          this::failed);
    }
  }

  private void opened(Timeline timeline) {
    boolean isFirstAskedFor = toShow.contains(waiting.remove());
    String address = timeline.table().info().address();
    OpenTable table =
        tables.stream()
            .filter(open -> open.address().equals(address))
            .findFirst()
            .orElseGet(() -> new OpenTable(timeline, context));
    if (!tables.contains(table)) {
      tables.add(table);
    }
    toShow = isFirstAskedFor ? List.of() : toShow;
    if (isFirstAskedFor || current.get() == null || address.equals(lastInView)) {
      current.set(table);
    }
    lastInView = waiting.isEmpty() ? "" : lastInView;
    context.preferences().opened(address);
    openNext();
  }

  private void failed(VarveException failure) {
    waiting.poll();
    if (failure instanceof ChoiceNeededException question) {
      questions.add(question);
    } else {
      failures.add(failure.problem());
      context.report(new VarveException(String.join("\n", failures), failure.remedy(), failure));
    }
    openNext();
  }
}
