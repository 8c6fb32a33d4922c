package dev.varve.views.table;

import static java.util.Objects.requireNonNullElse;

import dev.varve.model.api.table.History;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Selector;
import dev.varve.model.api.table.Snapshot;
import dev.varve.model.api.write.RefChange;
import dev.varve.model.ops.diff.Keys;
import dev.varve.model.ops.repair.Repair;
import dev.varve.model.query.sql.Dialect;
import dev.varve.model.types.Schema;
import dev.varve.views.common.Context;
import dev.varve.views.common.MenuAction;
import dev.varve.views.common.Texts;
import dev.varve.views.console.ConsoleViewModel;
import dev.varve.views.refs.RefViewModel;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.TimelineViewModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What can be done with a stop of the timeline, and with the view that is open. */
public record TableActions(OpenTable table, Context context) {
  /** The commit under the slider, or under B while comparing. */
  public Optional<Snapshot> revertible() {
    return table.timeline().isParked() ? Optional.empty() : revertible(current());
  }

  public void previewRevert() {
    revertible().ifPresent(commit -> previewRevert(current(), commit));
  }

  public List<MenuAction> forStop(Stop stop) {
    List<MenuAction> actions = new ArrayList<>();
    Stop latest = table.timeline().timeline().latest(stop.branch());
    stop.commit()
        .filter(commit -> !stop.equals(latest))
        .ifPresent(
            commit -> {
              actions.add(
                  MenuAction.of(
                      Texts.of("table.rollBack"),
                      () -> table.previewRollback(commit, table.timeline().branchToWrite(stop))));
              actions.add(
                  MenuAction.of(
                      Texts.of("table.compareLatest"),
                      () -> table.compare(commit, requireNonNullElse(latest.snapshot(), commit))));
            });
    revertible(stop)
        .ifPresent(
            commit ->
                actions.add(
                    MenuAction.of(Texts.of("table.revert"), () -> previewRevert(stop, commit))));
    actions.addAll(creations(stop));
    actions.addAll(
        deletions(
            Stream.ofNullable(stop.snapshot())
                .flatMap(snapshot -> history().refsAt(snapshot.id()).stream())));
    return actions;
  }

  /** New ones go on the stop in view. Any can be deleted. */
  public List<MenuAction> forRefs() {
    List<MenuAction> actions =
        new ArrayList<>(table.timeline().isParked() ? List.of() : creations(current()));
    List<MenuAction> deletions = deletions(history().refs().stream());
    if (!deletions.isEmpty()) {
      actions.add(MenuAction.submenu(Texts.of("refs.deleteMenu"), deletions));
    }
    return actions;
  }

  public List<MenuAction> forCopying(ConsoleViewModel console) {
    String name = console.nameOf(table.table());
    return List.of(
        MenuAction.of(
            Texts.of("console.copyVarve"), () -> copy(sql(Dialect.VARVE, name), "console.copied")),
        MenuAction.of(
            Texts.of("console.copySpark"),
            () -> copy(sql(Dialect.SPARK, name), "console.copiedSpark")),
        MenuAction.of(
            Texts.of("console.open"),
            () -> {
              console.append(sql(Dialect.VARVE, name));
              table.tab().set(OpenTable.Tab.SQL);
            }));
  }

  private String sql(Dialect dialect, String name) {
    Selector selector = current().selector();
    return switch (table.tab().get()) {
      case ROWS, SQL ->
          dialect.rows(
              name,
              table.table(),
              selector,
              table.grid().currentQuery().select(table.grid().columns()));
      case SCHEMA -> dialect.schema(name, table.table(), selector);
      case COMPARE ->
          dialect.difference(
              name,
              table.table(),
              table.timeline().stop(TimelineViewModel.Handle.A).selector(),
              selector);
      case SNAPSHOT -> dialect.history(name, table.table());
    };
  }

  private void copy(String sql, String notice) {
    context.host().copy(sql);
    context.tell(Texts.of(notice));
  }

  private Optional<Snapshot> revertible(Stop stop) {
    return stop.commit()
        .filter(commit -> commit.branch() != null && !history().isRolledBack(commit.id()));
  }

  private void previewRevert(Stop stop, Snapshot commit) {
    Schema schema = table.table().currentSchema(stop.branch());
    Set<Integer> key =
        table.chosenKey().filter(chosen -> Keys.isUsable(chosen, schema, schema)).orElse(null);
    table.previewRepair(
        new Repair(
            table.timeline().branchToWrite(stop), new Repair.OneCommit(commit.id()), key, false));
  }

  private List<MenuAction> creations(Stop stop) {
    Snapshot snapshot = stop.snapshot();
    return snapshot == null || !table.table().info().hasBranches()
        ? List.of()
        : List.of(
            changing(
                Texts.of("refs.newBranch"),
                new RefChange(new Ref("", Ref.Kind.BRANCH, snapshot.id()), false)),
            changing(
                Texts.of("refs.newTag"),
                new RefChange(new Ref("", Ref.Kind.TAG, snapshot.id()), false)));
  }

  private List<MenuAction> deletions(Stream<Ref> refs) {
    return refs.filter(ref -> !(ref.isBranch() && ref.name().equals(Ref.MAIN)))
        .map(
            ref -> {
              String scope = ref.isBranch() || ref.snapshot() == null ? "" : ref.snapshot().scope();
              String name =
                  ref.name()
                      + (scope.isEmpty() || scope.equals(Ref.MAIN) ? "" : " (" + scope + ")");
              return changing(
                  Texts.of(
                      "refs.deleteItem",
                      Texts.of(ref.isBranch() ? "refs.branch" : "refs.tag"),
                      name),
                  new RefChange(ref, true));
            })
        .toList();
  }

  private MenuAction changing(String label, RefChange change) {
    return MenuAction.of(
        label,
        () -> table.openSheet(new RefViewModel(table.table(), change, table::closeSheet, context)));
  }

  private Stop current() {
    List<TimelineViewModel.Handle> handles = table.timeline().handles();
    return table.timeline().stop(handles.get(handles.size() - 1));
  }

  private History history() {
    return table.table().history();
  }
}
