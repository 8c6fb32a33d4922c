package dev.varve.views.table;

import dev.varve.model.api.table.Version;
import dev.varve.model.types.Schema;
import dev.varve.views.grid.GridViewModel;
import dev.varve.views.timeline.Stop;
import dev.varve.views.timeline.TimelineViewModel;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives the tab in view its versions, and only when they are others than it has. */
final class TabContents {
  private final OpenTable open;

  /** What each tab was last given, so that a newer table with the same state reloads nothing. */
  private final Map<OpenTable.Tab, List<Object>> shown = new EnumMap<>(OpenTable.Tab.class);

  TabContents(OpenTable open) {
    this.open = open;
  }

  void refresh() {
    TimelineViewModel timeline = open.timeline();
    OpenTable.Tab tab = open.tab().get();
    List<Version> versions =
        timeline.handles().stream().map(timeline::stop).map(this::versionAt).toList();
    Version first = versions.get(0);
    List<Object> content = new ArrayList<>(versions.stream().map(this::keyOf).toList());
    content.add(tab == OpenTable.Tab.SNAPSHOT ? timeline.texts() : tab);
    if (!content.equals(shown.put(tab, content))) {
      switch (tab) {
        case ROWS ->
            open.grid()
                .show(
                    stateOf(first),
                    timeline.ahead().stream().map(this::versionAt).map(this::stateOf).toList());
        case SCHEMA -> open.schema().show(first);
        case COMPARE ->
            open.compare().show(first, versionAt(timeline.stop(TimelineViewModel.Handle.B)));
        case SNAPSHOT -> open.snapshot().show(first, open.table().history());
        case SQL -> {}
      }
    }
    Schema current = open.table().currentSchema(open.viewed().branch());
    open.grid().annotate(column -> TableTexts.fate(column, current));
  }

  private Version versionAt(Stop stop) {
    return open.table().resolve(stop.selector());
  }

  private GridViewModel.State stateOf(Version version) {
    return new GridViewModel.State(keyOf(version), version);
  }

  private Object keyOf(Version version) {
    return List.of(
        Optional.ofNullable(version.snapshot()).map(commit -> List.of(commit.id(), commit.time())),
        version.schema(),
        open.table().info().access().allowed());
  }
}
