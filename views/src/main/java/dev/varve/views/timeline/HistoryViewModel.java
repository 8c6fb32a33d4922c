package dev.varve.views.timeline;

import static dev.varve.views.common.Derived.derive;

import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The stops that match a search, newest first. */
public final class HistoryViewModel {
  public record Entry(String title, String detail, boolean warned, boolean undone) {}

  private final TimelineViewModel timeline;
  private final Job searching;
  private final Context context;
  private final StringProperty search = new SimpleStringProperty("");
  private final ObjectProperty<List<Stop>> matches = new SimpleObjectProperty<>(List.of());
  private final ObservableValue<StopTexts> texts;

  public HistoryViewModel(TimelineViewModel timeline, Context context) {
    this.timeline = timeline;
    this.context = context;
    this.searching = context.newJob();
    this.texts = timeline.textsProperty();
    search.addListener((property, was, is) -> find());
    texts.subscribe(now -> find());
  }

  /** The place among the matches of the stop that the active handle is on, or -1. */
  public ObservableValue<Integer> selectedIndex() {
    return derive(
        () ->
            IntStream.range(0, timeline.isParked() ? 0 : matches.get().size())
                .filter(i -> matches.get().get(i).isSameAs(current()))
                .findFirst()
                .orElse(-1),
        matches,
        timeline.place());
  }

  public Stop current() {
    return timeline.stop(timeline.active());
  }

  public Entry entryOf(Stop listed) {
    StopTexts now = timeline.texts();
    Stop stop = now.timeline().counterpart(listed).orElse(listed);
    return new Entry(
        stop.title(now.zone()),
        now.summary(stop),
        stop.hasWarnings(),
        now.timeline().isUndone(stop));
  }

  public StringProperty search() {
    return search;
  }

  public ObservableValue<List<Stop>> matches() {
    return matches;
  }

  /** The list can lag behind a timeline that has just grown. */
  public void select(Stop stop) {
    timeline.timeline().counterpart(stop).ifPresent(timeline::select);
  }

  private void find() {
    StopTexts now = timeline.texts();
    String wanted = search.get().replaceAll("[\"'…]", "").strip().toLowerCase(Locale.ROOT);
    searching.start(progress -> matching(now, wanted), matches::set, context::report);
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
