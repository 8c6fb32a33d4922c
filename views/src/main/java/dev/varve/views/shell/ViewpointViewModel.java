package dev.varve.views.shell;

import dev.varve.model.Times;
import dev.varve.model.api.table.Ref;
import dev.varve.model.api.table.Viewpoint;
import dev.varve.views.common.Context;
import dev.varve.views.common.Texts;
import dev.varve.views.table.OpenTable;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;

/** The toolbar's time freeze and default branch. */
public final class ViewpointViewModel {
  private final Context context;
  private final List<OpenTable> tables;

  ViewpointViewModel(Context context, List<OpenTable> tables) {
    this.context = context;
    this.tables = tables;
  }

  public ObservableValue<String> timeText() {
    return Bindings.createStringBinding(
        () ->
            Optional.ofNullable(current().asOf())
                .map(time -> Times.full(time, context.zone()))
                .orElseGet(() -> Texts.of("viewpoint.now")),
        context.viewpoint(),
        context.zoneProperty());
  }

  public ObservableValue<Viewpoint> viewpoint() {
    return context.viewpoint();
  }

  public ZoneId zone() {
    return context.zone();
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
  public List<String> branches() {
    return Stream.concat(
            Stream.of(Ref.MAIN),
            tables.stream().flatMap(table -> table.table().history().branches().stream()).sorted())
        .distinct()
        .toList();
  }

  private Viewpoint current() {
    return context.viewpoint().get();
  }
}
