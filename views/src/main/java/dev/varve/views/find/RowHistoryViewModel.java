package dev.varve.views.find;

import static java.util.stream.Collectors.joining;

import dev.varve.model.Times;
import dev.varve.model.api.Table;
import dev.varve.model.ops.find.RowHistory;
import dev.varve.model.types.Field;
import dev.varve.views.common.Action;
import dev.varve.views.common.Context;
import dev.varve.views.common.Job;
import dev.varve.views.common.Sheet;
import dev.varve.views.common.Texts;
import dev.varve.views.common.ValueTexts;
import dev.varve.views.timeline.TimelineViewModel;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** Each change to one row, with its snapshot. */
public final class RowHistoryViewModel implements Sheet {
  /**
   * @param goTo moves the slider to the change's snapshot
   */
  public record Change(Action goTo, String description) {}

  private final TimelineViewModel timeline;
  private final Runnable closed;
  private final String title;
  private final Job job;
  private final ObservableList<Change> changes = FXCollections.observableArrayList();

  public RowHistoryViewModel(
      List<Field> key,
      List<@Nullable Object> values,
      TimelineViewModel timeline,
      Runnable closed,
      Context context) {
    this.timeline = timeline;
    this.closed = closed;
    ZoneId zone = context.zone();
    this.title =
        Texts.of(
            "find.historyTitle",
            IntStream.range(0, key.size())
                .mapToObj(
                    i -> key.get(i).name() + " " + ValueTexts.line(key.get(i), values.get(i), zone))
                .collect(joining(", ")));
    this.job = context.newJob();
    Table table = timeline.timeline().table();
    String branch = timeline.stop(timeline.active()).branch();
    job.start(
        progress -> RowHistory.of(table.whole(), branch, key, values, zone, progress),
        events ->
            changes.setAll(
                events.stream()
                    .map(
                        event ->
                            new Change(
                                Action.of(heading(event), () -> goTo(event)), event.description()))
                    .toList()),
        context::report);
  }

  public String title() {
    return title;
  }

  public Job job() {
    return job;
  }

  public ObservableList<Change> changes() {
    return changes;
  }

  private String heading(RowHistory.Event event) {
    return event.snapshot().id().brief()
        + " · "
        + Times.full(event.snapshot().time(), timeline.texts().zone())
        + " · "
        + event.snapshot().describe();
  }

  private void goTo(RowHistory.Event event) {
    timeline.timeline().stopOf(event.snapshot().id()).ifPresent(timeline::select);
    close();
  }

  public void close() {
    job.cancel();
    closed.run();
  }
}
