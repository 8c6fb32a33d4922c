package dev.varve.views.table;

import dev.varve.model.api.Table;
import dev.varve.model.api.rollback.MaintenanceStep;
import dev.varve.model.api.rollback.RollbackRequest;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.ops.repair.Repair;
import dev.varve.views.commit.CommitViewModel;
import dev.varve.views.commit.RollbackViewModel;
import dev.varve.views.commit.WriteViewModel;
import dev.varve.views.common.Context;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Signal;
import dev.varve.views.compare.CompareViewModel;
import dev.varve.views.find.FindMenus;
import dev.varve.views.find.FindViewModel;
import dev.varve.views.find.RowHistoryViewModel;
import dev.varve.views.grid.GridActions;
import dev.varve.views.grid.GridViewModel;
import dev.varve.views.schema.SchemaViewModel;
import dev.varve.views.snapshot.SnapshotViewModel;
import dev.varve.views.timeline.HistoryViewModel;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.Timeline;
import dev.varve.views.timeline.TimelineViewModel;
import dev.varve.views.timeline.TimelineViewModel.Handle;
import dev.varve.views.upkeep.FinishViewModel;
import dev.varve.views.upkeep.GuardsViewModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The view model of one table: it keeps the tab in view on the stop that the slider is at. */
public final class OpenTable implements CommitViewModel.Owner, FindViewModel.Owner {
  public enum Tab {
    ROWS,
    SCHEMA,
    COMPARE,
    SNAPSHOT,
    SQL
  }

  private final Context context;
  private final TimelineViewModel timeline;
  private final HistoryViewModel history;
  private final GridViewModel grid;
  private final GridActions gridActions;
  private final SchemaViewModel schema;
  private final CompareViewModel compare;
  private final SnapshotViewModel snapshot;
  private final FindViewModel find;
  private final Following following;
  private final Refresher refresher;
  private final Recovery recovery;
  private final Signal changed = new Signal();
  private final ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.ROWS);
  private final ObjectProperty<@Nullable Sheet> sheet = new SimpleObjectProperty<>();

  private final TabContents contents = new TabContents(this);

  public OpenTable(Timeline opened, Context context) {
    this.context = context;
    this.timeline = new TimelineViewModel(opened, context);
    this.following = new Following(timeline, context);
    this.history = new HistoryViewModel(timeline, context);
    this.grid = new GridViewModel(context);
    grid.layout().keepIn(context.preferences().widthsOf(address()));
    this.gridActions =
        new GridActions(
            grid,
            () ->
                table().info().name()
                    + viewed().commit().map(commit -> "-" + commit.id()).orElse(""));
    this.schema = new SchemaViewModel(context);
    this.compare = new CompareViewModel(timeline, this::previewRepair, context);
    this.snapshot = new SnapshotViewModel(context);
    this.find = new FindViewModel(timeline, this, context);
    this.refresher = new Refresher(this, context);
    this.recovery = new Recovery(this, context);
    gridActions.setExtras(
        new FindMenus(
            find,
            grid,
            this::chosenKey,
            (key, values) ->
                sheet.set(
                    new RowHistoryViewModel(key, values, timeline, this::closeSheet, context))));
    timeline.moved().listen(this::showTab);
    tab.addListener(
        (property, was, is) -> timeline.activate(is == Tab.COMPARE ? Handle.A : Handle.VIEW));
    showTab();
    if (table().isPartial()) {
      poll();
    }
  }

  @Override
  public Table table() {
    return timeline.timeline().table();
  }

  public String address() {
    return table().info().address();
  }

  public TimelineViewModel timeline() {
    return timeline;
  }

  public HistoryViewModel history() {
    return history;
  }

  public GridViewModel grid() {
    return grid;
  }

  public GridActions gridActions() {
    return gridActions;
  }

  public SchemaViewModel schema() {
    return schema;
  }

  public CompareViewModel compare() {
    return compare;
  }

  public SnapshotViewModel snapshot() {
    return snapshot;
  }

  public Recovery recovery() {
    return recovery;
  }

  public TableActions actions() {
    return new TableActions(this, context);
  }

  public Following following() {
    return following;
  }

  public FindViewModel find() {
    return find;
  }

  public ObjectProperty<Tab> tab() {
    return tab;
  }

  /** The dialog that is open over this table, if one is. */
  public ObservableValue<@Nullable Sheet> sheet() {
    return sheet;
  }

  public Signal changed() {
    return changed;
  }

  public List<String> notices() {
    return Stream.of(
            refresher.notice().stream(),
            table().info().warnings().stream(),
            table().writer().guards().dangers().stream(),
            table().writer().unfinished().stream().map(MaintenanceStep::description))
        .flatMap(texts -> texts)
        .toList();
  }

  public Optional<Banner> banner() {
    return !showsOneState()
        ? Optional.empty()
        : following.banner(Banner.of(timeline.timeline(), viewed(), context.zone()));
  }

  /** Whether the tab in view shows the state under the slider. */
  public boolean showsOneState() {
    return tab.get() != Tab.COMPARE && tab.get() != Tab.SQL;
  }

  /** The line under the page. */
  public String status() {
    return !showsOneState() || timeline.isParked()
        ? ""
        : TableTexts.status(
            table().resolve(viewed().selector()),
            tab.get() == Tab.ROWS ? grid.size() : Optional.empty(),
            grid.isFiltered());
  }

  public Stop viewed() {
    return timeline.stop(Handle.VIEW);
  }

  /** The snapshot that "Roll back" would go to: the one in view, or A while comparing. */
  public Optional<Snapshot> rollbackTarget() {
    Stop stop = timeline.stop(timeline.handles().get(0));
    return stop.commit()
        .filter(
            commit ->
                !timeline.isParked() && !stop.equals(timeline.timeline().latest(stop.branch())));
  }

  public void previewRollback() {
    rollbackTarget()
        .ifPresent(
            target ->
                previewRollback(
                    target, timeline.branchToWrite(timeline.stop(timeline.handles().get(0)))));
  }

  @Override
  public void previewRollback(Snapshot target, String branch) {
    sheet.set(
        new RollbackViewModel(
            RollbackRequest.to(Selector.of(target.id())).on(branch), this, context));
  }

  @Override
  public void compare(Snapshot before, Snapshot after) {
    Timeline stops = timeline.timeline();
    stops
        .stopOf(before.id())
        .ifPresent(a -> stops.stopOf(after.id()).ifPresent(b -> timeline.setPair(a, b)));
    compare.showRows(true);
    tab.set(Tab.COMPARE);
  }

  @Override
  public Optional<Set<Integer>> chosenKey() {
    return compare.rows().chosenKey();
  }

  void previewRepair(Repair repair) {
    sheet.set(new WriteViewModel(repair, this, context));
  }

  void openSheet(Sheet opened) {
    sheet.set(opened);
  }

  public void offerToFinish() {
    table().writer().unfinished().stream()
        .findFirst()
        .ifPresent(
            step ->
                sheet.set(new FinishViewModel(step, table().info(), this::closeSheet, context)));
  }

  public void showGuards() {
    sheet.set(new GuardsViewModel(table(), this::closeSheet, context));
  }

  public void takeOffer() {
    banner()
        .ifPresent(
            banner -> {
              if (banner.offer() == Banner.Offer.UNDO) {
                undo(viewed().branch());
              } else {
                following.resume();
              }
            });
  }

  @Override
  public void undo(String branch) {
    sheet.set(new RollbackViewModel(RollbackRequest.undo().on(branch), this, context));
  }

  @Override
  public void closeSheet() {
    sheet.set(null);
    poll();
  }

  @Override
  public void showLatest(String branch) {
    refresher.refresh(
        () -> {
          tab.set(tab.get() == Tab.SQL ? Tab.SQL : Tab.ROWS);
          timeline.goToLatest(branch);
        });
  }

  /** Looks for commits by other writers. The user's place does not move. */
  public void poll() {
    refresher.poll();
  }

  public void viewpointChanged() {
    following.follow();
    changed.fire();
  }

  public void zoneChanged() {
    grid.zoneChanged();
    timeline.moved().fire();
  }

  public void close() {
    refresher.cancel();
    gridActions.exporting().cancel();
    grid.close();
    find.close();
    compare.rows().close();
  }

  void allow(Path folder) {
    refresher.allow(folder);
  }

  private void showTab() {
    contents.refresh();
    changed.fire();
  }
}
