package dev.varve.views.timeline;

import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The stops that match a search, newest first. */
public final class HistoryViewModel {
  private final TimelineViewModel timeline;
  private final Job searching;
  private final Context context;
  private final StringProperty search = new SimpleStringProperty("");
  private final ObservableList<Stop> matches = FXCollections.observableArrayList();
  private StopTexts searched;

  public HistoryViewModel(TimelineViewModel timeline, Context context) {
    this.timeline = timeline;
    this.context = context;
    this.searching = context.newJob();
    this.searched = timeline.texts();
    search.addListener((property, was, is) -> refresh());
    timeline
        .moved()
        .listen(
            () -> {
              if (!searched.equals(timeline.texts())) {
                refresh();
              }
            });
    refresh();
  }

  public TimelineViewModel timeline() {
    return timeline;
  }

  public StringProperty search() {
    return search;
  }

  public ObservableList<Stop> matches() {
    return matches;
  }

  /** The list can lag behind a timeline that has just grown. */
  public void select(Stop stop) {
    timeline.timeline().counterpart(stop).ifPresent(timeline::select);
  }

  private void refresh() {
    StopTexts texts = timeline.texts();
    String wanted = search.get().replaceAll("[\"'…]", "").strip().toLowerCase(Locale.ROOT);
    searched = texts;
    searching.start(progress -> matching(texts, wanted), matches::setAll, context::report);
  }

  /** The phrase as typed, so that "12 Mar" is a day; failing that, all of its words. */
  private static List<Stop> matching(StopTexts texts, String wanted) {
    List<Stop> stops = new ArrayList<>(texts.timeline().stops());
    Collections.reverse(stops);
    if (wanted.isEmpty()) {
      return stops;
    }
    List<Stop> byPhrase =
        stops.stream().filter(stop -> texts.searchable(stop).contains(wanted)).toList();
    List<String> words = List.of(wanted.split("\\s+"));
    return !byPhrase.isEmpty()
        ? byPhrase
        : stops.stream()
            .filter(stop -> words.stream().allMatch(texts.searchable(stop)::contains))
            .toList();
  }
}
