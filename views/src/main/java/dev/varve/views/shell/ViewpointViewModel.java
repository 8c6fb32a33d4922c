package dev.varve.views.shell;

import static dev.varve.views.common.Derived.derive;
import static java.util.Objects.requireNonNullElse;

import dev.varve.model.Times;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Texts;
import dev.varve.views.common.TimeQuestion;
import dev.varve.views.table.TableViewModel;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;

/** The toolbar's time freeze and default branch. */
public final class ViewpointViewModel {
  private final Context context;
  private final List<TableViewModel> tables;

  ViewpointViewModel(Context context, List<TableViewModel> tables) {
    this.context = context;
    this.tables = tables;
  }

  public ObservableValue<String> timeText() {
    return derive(
        () ->
            Optional.ofNullable(current().asOf())
                .map(time -> Times.full(time, context.zone()))
                .orElseGet(() -> Texts.of("viewpoint.now")),
        context.viewpoint(),
        context.zoneProperty());
  }

  public ObservableValue<String> branch() {
    return context.viewpoint().map(Viewpoint::branch);
  }

  public ObservableValue<Boolean> isFrozen() {
    return context.viewpoint().map(now -> now.asOf() != null);
  }

  public ObservableValue<Boolean> isOffMain() {
    return branch().map(name -> !name.equals(Ref.MAIN));
  }

  public TimeQuestion timeQuestion() {
    return TimeQuestion.of(
        Texts.of("viewpoint.ask", context.zone()),
        requireNonNullElse(current().asOf(), Instant.now()),
        context.zone(),
        this::freeze);
  }

  /** Takes a time only. Blank text ends the freeze. */
  public void freeze(String text) {
    context
        .viewpoint()
        .set(
            new Viewpoint(
                text.isBlank() ? null : Times.parse(text, context.zone()), current().branch()));
  }

  public void useBranch(String branch) {
    context.viewpoint().set(new Viewpoint(current().asOf(), branch));
  }

  /** Those of all open tables, main first. */
  public List<Action> branches() {
    return Stream.concat(
            Stream.of(Ref.MAIN),
            tables.stream().flatMap(table -> table.table().history().branches().stream()).sorted())
        .distinct()
        .map(name -> Action.of(name, () -> useBranch(name)))
        .toList();
  }

  private Viewpoint current() {
    return context.viewpoint().get();
  }
}
